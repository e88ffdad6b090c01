# Written by svmrates. To redraw, run gnuplot overlay.gp in this folder. c0bfe41c
set encoding utf8
name = "overlay"
data = name.".dat"
width = 800.0; height = 527.0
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
  set xrange [2.008535e+02:4.176480e+04]; set logscale x; unset mxtics
  set xtics ("2^{8}" 256, "2^{9}" 512, "2^{10}" 1024, "2^{11}" 2048, "2^{12}" 4096, "2^{13}" 8192, "2^{14}" 16384, "2^{15}" 32768)
  set yrange [2.428384e-04:6.111303e-01]; set logscale y; unset mytics
  set ytics ("10^{-3}" 0.001, "10^{-2}" 0.01, "10^{-1}" 0.1)
  set label "n" noenhanced at screen across(236), down(342) center
  set label "excess risk" noenhanced at screen across(12), down(166) center rotate by 90
  plot data index 0 with yerrorlines lc rgb blue pt 7 ps dot, \
    data index 1 with yerrorlines lc rgb red pt 5 ps dot, \
    data index 2 with yerrorlines lc rgb green pt 9 ps dot, \
    data index 3 with yerrorlines lc rgb purple pt 13 ps dot, \
    data index 4 with yerrorlines lc rgb orange pt 11 ps dot, \
    data index 5 with yerrorlines lc rgb sky pt 7 ps dot, \
    data index 6 with yerrorlines lc rgb blue pt 5 ps dot, \
    data index 7 with yerrorlines lc rgb red pt 9 ps dot, \
    data index 8 with yerrorlines lc rgb green pt 13 ps dot, \
    data index 9 with yerrorlines lc rgb purple pt 11 ps dot, \
    data index 10 with yerrorlines lc rgb orange pt 7 ps dot, \
    data index 11 with yerrorlines lc rgb sky pt 5 ps dot, \
    data index 12 with lines lc rgb "black" dt 2 lw 1.3, \
    data index 13 with lines lc rgb "black" dt 4 lw 1.3
  unset label

  set lmargin at screen across(488); set rmargin at screen across(784)
  set tmargin at screen down(26); set bmargin at screen down(306)
  set label "surrogate" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  set xrange [2.008535e+02:4.176480e+04]; set logscale x; unset mxtics
  set xtics ("2^{8}" 256, "2^{9}" 512, "2^{10}" 1024, "2^{11}" 2048, "2^{12}" 4096, "2^{13}" 8192, "2^{14}" 16384, "2^{15}" 32768)
  set yrange [2.428384e-04:6.111303e-01]; set logscale y; unset mytics
  set ytics ("10^{-3}" 0.001, "10^{-2}" 0.01, "10^{-1}" 0.1)
  set label "n" noenhanced at screen across(636), down(342) center
  set label "excess risk" noenhanced at screen across(412), down(166) center rotate by 90
  plot data index 14 with yerrorlines lc rgb blue pt 7 ps dot, \
    data index 15 with yerrorlines lc rgb red pt 5 ps dot, \
    data index 16 with yerrorlines lc rgb green pt 9 ps dot, \
    data index 17 with yerrorlines lc rgb purple pt 13 ps dot, \
    data index 18 with yerrorlines lc rgb orange pt 11 ps dot, \
    data index 19 with yerrorlines lc rgb sky pt 7 ps dot, \
    data index 20 with yerrorlines lc rgb blue pt 5 ps dot, \
    data index 21 with yerrorlines lc rgb red pt 9 ps dot, \
    data index 22 with yerrorlines lc rgb green pt 13 ps dot, \
    data index 23 with yerrorlines lc rgb purple pt 11 ps dot, \
    data index 24 with yerrorlines lc rgb orange pt 7 ps dot, \
    data index 25 with yerrorlines lc rgb sky pt 5 ps dot, \
    data index 26 with lines lc rgb "black" dt 2 lw 1.3, \
    data index 27 with lines lc rgb "black" dt 4 lw 1.3
  unset label

  # The title, the legend and the marks.
  unset border; unset tics; unset xlabel; unset ylabel; unset colorbox; unset logscale
  set margins 0, 0, 0, 0; set xrange [0:1]; set yrange [0:1]
  set label "adaptation: excess risk; d=1, svm" at screen across(12), down(-11) noenhanced font ",12"
  set key at screen across(2), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 8
  plot NaN notitle, \
    keyentry with linespoints lc rgb blue pt 7 ps dot title "multiscale, alpha=1, kappa=1, jankova-9", \
    keyentry with linespoints lc rgb red pt 5 ps dot title "multiscale, alpha=2, kappa=1, jankova-9", \
    keyentry with linespoints lc rgb green pt 9 ps dot title "multiscale, alpha=1, kappa=4, jankova-9", \
    keyentry with linespoints lc rgb purple pt 13 ps dot title "flat, alpha=1, kappa=1, jankova-9", \
    keyentry with linespoints lc rgb orange pt 11 ps dot title "multiscale, alpha=1, kappa=1, validation", \
    keyentry with linespoints lc rgb sky pt 7 ps dot title "multiscale, alpha=1, kappa=1, oracle", \
    keyentry with linespoints lc rgb blue pt 5 ps dot title "multiscale, alpha=2, kappa=1, validation", \
    keyentry with linespoints lc rgb red pt 9 ps dot title "multiscale, alpha=2, kappa=1, oracle"
  unset label

  set key at screen across(292), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 7
  plot NaN notitle, \
    keyentry with linespoints lc rgb green pt 13 ps dot title "multiscale, alpha=1, kappa=4, validation", \
    keyentry with linespoints lc rgb purple pt 11 ps dot title "multiscale, alpha=1, kappa=4, oracle", \
    keyentry with linespoints lc rgb orange pt 7 ps dot title "flat, alpha=1, kappa=1, validation", \
    keyentry with linespoints lc rgb sky pt 5 ps dot title "flat, alpha=1, kappa=1, oracle", \
    keyentry with lines lc rgb "black" dt 2 lw 1.3 title "slope of jankova-9: β = 0.400", \
    keyentry with lines lc rgb "black" dt 4 lw 1.3 title "slope of jankova-9: β = 0.500", \
    keyentry with yerrorbars lc rgb grey pt 0 title "± two standard errors"
  unset label

  unset key
  plot NaN
  unset label

  unset multiplot
  unset output
}
