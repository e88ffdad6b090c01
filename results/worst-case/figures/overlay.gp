# Written by svmrates. To redraw, run gnuplot overlay.gp in this folder. 77669228
set encoding utf8
name = "overlay"
data = name.".dat"
width = 800.0; height = 442.0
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
  set lmargin at screen across(88); set rmargin at screen across(332)
  set tmargin at screen down(26); set bmargin at screen down(306)
  set label "zero-one" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  set xrange [8.444851e+01:3.333096e+12]; set logscale x; unset mxtics
  set xtics ("2^{8}" 256, "2^{16}" 65536, "2^{24}" 16777216, "2^{32}" 4294967296, "2^{40}" 1.099511628e+12)
  set yrange [1.187301e-08:2.375507e-01]; set logscale y; unset mytics
  set ytics ("10^{-7}" 1e-07, "10^{-6}" 1e-06, "10^{-5}" 1e-05, "10^{-4}" 0.0001, "10^{-3}" 0.001, "10^{-2}" 0.01, "10^{-1}" 0.1)
  set label "n" noenhanced at screen across(210), down(342) center
  set label "excess risk" noenhanced at screen across(12), down(166) center rotate by 90
  set palette defined (0 "#440154", 1 "#3B528B", 2 "#21918C", 3 "#5EC962", 4 "#E5D92B") maxcolors 24
  set cbrange [0.369592:0.686638]
  set cbtics offset -0.6, 0 ("0.4" 0.4, "0.45" 0.45, "0.5" 0.5, "0.55" 0.55, "0.6" 0.6, "0.65" 0.65)
  set colorbox user origin across(342), down(306) size across(10), 280 / height noborder
  set label "β" at screen across(347), down(10) center
  plot data index 0 using 1:2:3 with lines lc palette, \
    data index 1 with lines lc rgb "black" dt 2 lw 1.3, \
    data index 2 with lines lc rgb "black" dt 4 lw 1.3, \
    data index 3 with lines lc rgb "black" lw 0.7, \
    data index 4 with lines lc rgb "black" lw 0.7, \
    data index 5 with lines lc rgb "black" lw 0.7, \
    data index 6 with lines lc rgb "black" lw 0.7, \
    data index 7 with lines lc rgb "black" lw 0.7, \
    data index 8 with lines lc rgb "black" lw 0.7, \
    data index 9 with lines lc rgb "black" lw 0.7, \
    data index 10 with lines lc rgb "black" lw 0.7, \
    data index 11 with lines lc rgb "black" lw 0.7, \
    data index 12 with lines lc rgb "black" lw 0.7, \
    data index 13 with lines lc rgb "black" lw 0.7, \
    data index 14 with lines lc rgb "black" lw 0.7, \
    data index 15 with lines lc rgb "black" lw 0.7, \
    data index 16 with lines lc rgb "black" lw 0.7, \
    data index 17 with lines lc rgb "black" lw 0.7, \
    data index 18 with lines lc rgb "black" lw 0.7, \
    data index 19 with lines lc rgb "black" lw 0.7
  unset label

  set lmargin at screen across(488); set rmargin at screen across(732)
  set tmargin at screen down(26); set bmargin at screen down(306)
  set label "surrogate" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  set xrange [8.444851e+01:3.333096e+12]; set logscale x; unset mxtics
  set xtics ("2^{8}" 256, "2^{16}" 65536, "2^{24}" 16777216, "2^{32}" 4294967296, "2^{40}" 1.099511628e+12)
  set yrange [1.187301e-08:2.375507e-01]; set logscale y; unset mytics
  set ytics ("10^{-7}" 1e-07, "10^{-6}" 1e-06, "10^{-5}" 1e-05, "10^{-4}" 0.0001, "10^{-3}" 0.001, "10^{-2}" 0.01, "10^{-1}" 0.1)
  set label "n" noenhanced at screen across(610), down(342) center
  set label "excess risk" noenhanced at screen across(412), down(166) center rotate by 90
  set palette defined (0 "#440154", 1 "#3B528B", 2 "#21918C", 3 "#5EC962", 4 "#E5D92B") maxcolors 24
  set cbrange [0.369592:0.686638]
  set cbtics offset -0.6, 0 ("0.4" 0.4, "0.45" 0.45, "0.5" 0.5, "0.55" 0.55, "0.6" 0.6, "0.65" 0.65)
  set colorbox user origin across(742), down(306) size across(10), 280 / height noborder
  set label "β" at screen across(747), down(10) center
  plot data index 20 using 1:2:3 with lines lc palette, \
    data index 21 with lines lc rgb "black" dt 2 lw 1.3, \
    data index 22 with lines lc rgb "black" dt 4 lw 1.3
  unset label

  # The title, the legend and the marks.
  unset border; unset tics; unset xlabel; unset ylabel; unset colorbox; unset logscale
  set margins 0, 0, 0, 0; set xrange [0:1]; set yrange [0:1]
  set label "worst-case: excess risk; hypercube, svm" at screen across(12), down(-11) noenhanced font ",12"
  set key at screen across(2), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 2
  plot NaN notitle, \
    keyentry with lines lc rgb "#21918C" title "a cell, coloured by its measured β", \
    keyentry with lines lc rgb "black" dt 2 lw 1.3 title "theory\047s least slope, jankova-9: β = 0.375"
  unset label

  set key at screen across(319), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 2
  plot NaN notitle, \
    keyentry with lines lc rgb "black" dt 4 lw 1.3 title "theory\047s greatest slope, jankova-9: β = 0.690", \
    keyentry with lines lc rgb "black" lw 0.7 title "lower bound for every learner"
  unset label

  unset key
  set label "The study was changed once after its first run; extensions.csv lists how." at screen across(12), down(402) noenhanced textcolor rgb "#A33F00"
  plot NaN
  unset label

  unset multiplot
  unset output
}
