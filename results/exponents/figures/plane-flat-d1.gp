# Written by svmrates. To redraw, run gnuplot plane-flat-d1.gp in this folder. ec45fd09
set encoding utf8
name = "plane-flat-d1"
data = name.".dat"
width = 800.0; height = 459.0
# Okabe and Ito's colours, which stay distinct under colour blindness.
blue = "#0072B2"; red = "#D55E00"; green = "#009E73"; purple = "#CC79A7"; orange = "#E69F00"; sky = "#56B4E9"
grey = "#777777"; pale = "#E8E8E8"
# Pixels from the left edge and from the foot of the title, as screen coordinates.
across(pixels) = pixels / width
down(pixels) = 1 - (25 + pixels) / height

do for [extension in "svg pdf"] {
  if (extension eq "svg") {
    set terminal svg size width, height font "sans-serif,11" background "white"
  } else {
    set terminal pdfcairo size width / 96, height / 96 font "sans-serif,11" fontscale 0.5625 linewidth 1.1
  }
  set output name.".".extension
  reset
  dot = extension eq "svg" ? 0.8 : 0.68
  set multiplot
  set key spacing (extension eq "svg" ? 1 : 1.25)
  unset key; unset colorbox; unset pointintervalbox
  set border 3; set tics out nomirror scale 0.6; set errorbars 0.5; set clip two
  set format "%g"; set xtics offset 0, 0.2; set ytics offset 0.4, 0; set xlabel offset 0, 0.6
  set lmargin at screen across(88); set rmargin at screen across(384)
  set tmargin at screen down(26); set bmargin at screen down(306)
  set label "zero-one" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  set xrange [-0.09:1.09]; set yrange [-0.09:1.09]
  set xtics ("0" 0, "1/4" 0.2, "1/2" 1.0 / 3, "1" 0.5, "2" 2.0 / 3, "4" 0.8, "∞" 1)
  set ytics ("0" 0, "1/4" 0.2, "1/2" 1.0 / 3, "1" 0.5, "2" 2.0 / 3, "4" 0.8, "∞" 1)
  set label "Tsybakov exponent κ" noenhanced at screen across(236), down(342) center
  set label "geometric noise exponent α" noenhanced at screen across(42), down(166) center rotate by 90
  plot data index 0 using 1:(0):(1.0 / 3) with filledcurves fill solid noborder lc rgb "#FBEBD0", \
    data index 0 using 1:(1.0 / 3):2 with filledcurves fill solid noborder lc rgb "#F1F1F1", \
    data index 0 using 1:2:(1) with filledcurves fill solid noborder lc rgb "#DCEEF9", \
    data index 0 using 1:3 with lines lc rgb grey dt 2, \
    data index 1 using 1:2 with points lc rgb blue pt 9 ps 1.3 * dot
  unset label

  set lmargin at screen across(488); set rmargin at screen across(784)
  set tmargin at screen down(26); set bmargin at screen down(306)
  set label "surrogate" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  set xrange [-0.09:1.09]; set yrange [-0.09:1.09]
  set xtics ("0" 0, "1/4" 0.2, "1/2" 1.0 / 3, "1" 0.5, "2" 2.0 / 3, "4" 0.8, "∞" 1)
  set ytics ("0" 0, "1/4" 0.2, "1/2" 1.0 / 3, "1" 0.5, "2" 2.0 / 3, "4" 0.8, "∞" 1)
  set label "Tsybakov exponent κ" noenhanced at screen across(636), down(342) center
  set label "geometric noise exponent α" noenhanced at screen across(442), down(166) center rotate by 90
  plot data index 2 using 1:(0):(1.0 / 3) with filledcurves fill solid noborder lc rgb "#FBEBD0", \
    data index 2 using 1:(1.0 / 3):2 with filledcurves fill solid noborder lc rgb "#F1F1F1", \
    data index 2 using 1:2:(1) with filledcurves fill solid noborder lc rgb "#DCEEF9", \
    data index 2 using 1:3 with lines lc rgb grey dt 2, \
    data index 3 using 1:2 with points lc rgb blue pt 9 ps 1.3 * dot, \
    data index 4 using 1:2 with points lc rgb green pt 7 ps 1.3 * dot, \
    data index 5 using 1:2 with points lc rgb sky pt 5 ps 1.3 * dot
  unset label

  # The title, the legend and the marks.
  unset border; unset tics; unset xlabel; unset ylabel; unset colorbox; unset logscale
  set margins 0, 0, 0, 0; set xrange [0:1]; set yrange [0:1]
  set label "exponents: verdicts on flat, d = 1" at screen across(12), down(-11) noenhanced font ",12"
  set key at screen across(2), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 4
  plot NaN notitle, \
    keyentry with boxes fill solid noborder lc rgb "#FBEBD0" title "α < 1/2: steinwart-scovel is better", \
    keyentry with boxes fill solid noborder lc rgb "#F1F1F1" title "1/2 < α < (κ+1)/2: jankova-9, 1st branch", \
    keyentry with boxes fill solid noborder lc rgb "#DCEEF9" title "α > (κ+1)/2: jankova-9 = minimax line", \
    keyentry with lines lc rgb grey dt 2 title "α = 1/2 + 1/κ: steinwart-scovel branches"
  unset label

  set key at screen across(300), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 3
  plot NaN notitle, \
    keyentry with points lc rgb blue pt 9 ps 1.3 * dot title "faster", \
    keyentry with points lc rgb green pt 7 ps 1.3 * dot title "tight", \
    keyentry with points lc rgb sky pt 5 ps 1.3 * dot title "consistent"
  unset label

  unset key
  plot NaN
  unset label

  unset multiplot
  unset output
}
