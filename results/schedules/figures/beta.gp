# Written by svmrates. To redraw, run gnuplot beta.gp in this folder. 82317b52
set encoding utf8
name = "beta"
data = name.".dat"
width = 800.0; height = 435.0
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
  set format "%g"; set xtics offset 0, 0.2; set xlabel offset 0, 0.6
  unset logscale x; set xrange [0.06083743842:0.7716748768]; set xtics autofreq
  unset logscale y; set yrange [0.08643197653:0.8306881919]; set ytics autofreq
  set samples 2
  set lmargin at screen across(80); set rmargin at screen across(370)
  set tmargin at screen down(26); set bmargin at screen down(316)
  set label "zero-one" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  set xlabel "theoretical β"; set ylabel "measured β"
  plot x with lines lc rgb grey, \
    x - 0.05 with lines lc rgb grey dt 3, \
    x + 0.05 with lines lc rgb grey dt 3, \
    data index 0 using 1:2:3:4 with yerrorbars lc rgb blue pt 9 ps 1.3 * dot, \
    data index 1 using 1:2:3:4 with yerrorbars lc rgb green pt 7 ps 1.3 * dot, \
    data index 2 using 1:2:3:4 with yerrorbars lc rgb sky pt 5 ps 1.3 * dot
  unset label

  set lmargin at screen across(440); set rmargin at screen across(730)
  set tmargin at screen down(26); set bmargin at screen down(316)
  set label "surrogate" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  unset ylabel
  plot x with lines lc rgb grey, \
    x - 0.05 with lines lc rgb grey dt 3, \
    x + 0.05 with lines lc rgb grey dt 3, \
    data index 3 using 1:2:3:4 with yerrorbars lc rgb blue pt 9 ps 1.3 * dot, \
    data index 4 using 1:2:3:4 with yerrorbars lc rgb green pt 7 ps 1.3 * dot, \
    data index 5 using 1:2:3:4 with yerrorbars lc rgb sky pt 5 ps 1.3 * dot
  unset label

  # The title, the legend and the marks.
  unset border; unset tics; unset xlabel; unset ylabel; unset colorbox; unset logscale
  set margins 0, 0, 0, 0; set xrange [0:1]; set yrange [0:1]
  set label "schedules: measured against theoretical β" at screen across(12), down(-11) noenhanced font ",12"
  set key at screen 0, down(366) left top Left reverse noenhanced samplen 2.5 maxrows 2
  plot NaN notitle, \
    keyentry with lines lc rgb grey title "measured = theory", \
    keyentry with lines lc rgb grey dt 3 title "tolerance ± 0.05", \
    keyentry with points lc rgb green pt 7 ps 1.3 * dot title "tight", \
    keyentry with points lc rgb blue pt 9 ps 1.3 * dot title "faster", \
    keyentry with points lc rgb sky pt 5 ps 1.3 * dot title "consistent"
  unset label

  unset multiplot
  unset output
}
