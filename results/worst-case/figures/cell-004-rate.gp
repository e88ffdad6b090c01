# Written by svmrates. To redraw, run gnuplot cell-004-rate.gp in this folder. df839e38
set encoding utf8
name = "cell-004-rate"
data = name.".dat"
width = 400.0; height = 545.0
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
  set tmargin at screen down(8); set bmargin at screen down(238)
  set xrange [8.444851e+01:3.333096e+12]; set logscale x; unset mxtics
  set xtics ("" 256, "" 4096, "" 65536, "" 1048576, "" 16777216, "" 268435456, "" 4294967296, "" 6.871947674e+10, "" 1.099511628e+12)
  set yrange [1.756911e-07:1.907551e-01]; set logscale y; unset mytics
  set ytics ("10^{-6}" 1e-06, "10^{-5}" 1e-05, "10^{-4}" 0.0001, "10^{-3}" 0.001, "10^{-2}" 0.01, "10^{-1}" 0.1)
  set label "mean of the excess risk" noenhanced at screen across(12), down(123) center rotate by 90
  plot data index 0 with lines lc rgb blue lw 1.5, \
    data index 1 with yerrorbars lc rgb blue pt 7 ps dot, \
    data index 2 with lines lc rgb blue dt 2 lw 1.2, \
    data index 3 with lines lc rgb red lw 1.5, \
    data index 4 with yerrorbars lc rgb red pt 5 ps dot, \
    data index 5 with lines lc rgb red dt 2 lw 1.2, \
    data index 6 with lines lc rgb "black" lw 1
  unset label

  set lmargin at screen across(88); set rmargin at screen across(384)
  set tmargin at screen down(258); set bmargin at screen down(358)
  set xrange [8.444851e+01:3.333096e+12]; set logscale x; unset mxtics
  set xtics ("2^{8}" 256, "2^{12}" 4096, "2^{16}" 65536, "2^{20}" 1048576, "2^{24}" 16777216, "2^{28}" 268435456, "2^{32}" 4294967296, "2^{36}" 6.871947674e+10, "2^{40}" 1.099511628e+12)
  set label "n" noenhanced at screen across(236), down(394) center
  set label "local slope" noenhanced at screen across(12), down(308) center rotate by 90
  unset logscale y; set yrange [0.4507740062:0.5667740062]
  set ytics ("0.5" 0.5, "0.55" 0.55)
  plot 0.5 with lines lc rgb blue dt 2 lw 1.2, \
    0.5 with lines lc rgb red dt 2 lw 1.2, \
    data index 7 using ($1 * 0.895):2:3 with yerrorbars lc rgb blue pt 7 ps dot, \
    data index 8 using ($1 * 1.117):2:3 with yerrorbars lc rgb red pt 5 ps dot
  unset label

  # The title, the legend and the marks.
  unset border; unset tics; unset xlabel; unset ylabel; unset colorbox; unset logscale
  set margins 0, 0, 0, 0; set xrange [0:1]; set yrange [0:1]
  set label "hypercube d=1 alpha=2 kappa=1, hinge, jankova-9" at screen across(12), down(-11) noenhanced font ",12"
  set key at screen across(2), down(408) left top Left reverse noenhanced samplen 2.5 maxrows 6
  plot NaN notitle, \
    keyentry with linespoints lw 1.5 lc rgb blue pt 7 ps dot title "zero-one: β = 0.5004 [0.4979, 0.5029]", \
    keyentry with lines lc rgb blue dt 2 lw 1.2 title "jankova-9: β = 0.5000 (tight)", \
    keyentry with linespoints lw 1.5 lc rgb red pt 5 ps dot title "surrogate: β = 0.4999 [0.4982, 0.5015]", \
    keyentry with lines lc rgb red dt 2 lw 1.2 title "jankova-9: β = 0.5000 (tight)", \
    keyentry with lines lc rgb "black" lw 1 title "lower bound on the zero-one risk", \
    keyentry with yerrorbars lc rgb grey pt 0 title "± two standard errors"
  unset label

  unset key
  plot NaN
  unset label

  unset multiplot
  unset output
}
