# Written by svmrates. To redraw, run gnuplot cell-002-rate.gp in this folder. f6e03f02
set encoding utf8
name = "cell-002-rate"
data = name.".dat"
width = 400.0; height = 545.0
# Okabe and Ito's colours, which stay distinct under colour blindness.
blue = "#0072B2"; red = "#D55E00"; green = "#009E73"; purple = "#CC79A7"; orange = "#E69F00"; sky = "#56B4E9"
grey = "#777777"; pale = "#E8E8E8"
# Pixels from the left edge and from the foot of the title, as screen coordinates.
across(pixels) = pixels / width
down(pixels) = 1 - (42 + pixels) / height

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
  set xrange [1.212573e+01:5.404704e+03]; set logscale x; unset mxtics
  set xtics ("" 16, "" 32, "" 64, "" 128, "" 256, "" 512, "" 1024, "" 2048, "" 4096)
  set yrange [4.008585e-05:3.065339e-01]; set logscale y; unset mytics
  set ytics ("10^{-4}" 0.0001, "10^{-3}" 0.001, "10^{-2}" 0.01, "10^{-1}" 0.1)
  set label "mean of the excess risk" noenhanced at screen across(12), down(123) center rotate by 90
  plot data index 0 with yerrorbars lc rgb blue pt 7 ps dot, \
    data index 1 with lines lc rgb blue dt 2 lw 1.2, \
    data index 2 with lines lc rgb red lw 1.5, \
    data index 3 with yerrorbars lc rgb red pt 5 ps dot, \
    data index 4 with points lc rgb blue pt 10 ps dot
  unset label

  set lmargin at screen across(88); set rmargin at screen across(384)
  set tmargin at screen down(258); set bmargin at screen down(358)
  set xrange [1.212573e+01:5.404704e+03]; set logscale x; unset mxtics
  set xtics ("2^{4}" 16, "2^{5}" 32, "2^{6}" 64, "2^{7}" 128, "2^{8}" 256, "2^{9}" 512, "2^{10}" 1024, "2^{11}" 2048, "2^{12}" 4096)
  set label "n" noenhanced at screen across(236), down(394) center
  set label "local slope" noenhanced at screen across(12), down(308) center rotate by 90
  unset logscale y; set yrange [-0.2050854446:4.914024763]
  set ytics ("0" 0, "2" 2, "4" 4)
  plot 1 with lines lc rgb blue dt 2 lw 1.2, \
    data index 5 using ($1 * 0.973):2:3 with yerrorbars lc rgb blue pt 7 ps dot, \
    data index 6 using ($1 * 1.028):2:3 with yerrorbars lc rgb red pt 5 ps dot
  unset label

  # The title, the legend and the marks.
  unset border; unset tics; unset xlabel; unset ylabel; unset colorbox; unset logscale
  set margins 0, 0, 0, 0; set xrange [0:1]; set yrange [0:1]
  set label "separated d=1 alpha=inf kappa=inf, hinge, steinwart-scovel," at screen across(12), down(-28) noenhanced font ",12"
  set label "amplitude=0.4 pilot_size=16 sizes=16..4096" at screen across(12), down(-11) noenhanced font ",12"
  set key at screen across(2), down(408) left top Left reverse noenhanced samplen 2.5 maxrows 5
  plot NaN notitle, \
    keyentry with points lc rgb blue pt 7 ps dot title "zero-one: zero from n = 512", \
    keyentry with lines lc rgb blue dt 2 lw 1.2 title "steinwart-scovel: β = 1.000 (vanishes)", \
    keyentry with linespoints lw 1.5 lc rgb red pt 5 ps dot title "surrogate: β = 0.48 [0.37, 0.60]", \
    keyentry with points lc rgb blue pt 10 ps dot title "zero-one: zero or below", \
    keyentry with yerrorbars lc rgb grey pt 0 title "± two standard errors"
  unset label

  unset key
  plot NaN
  unset label

  unset multiplot
  unset output
}
