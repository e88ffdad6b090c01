# Written by svmrates. To redraw, run gnuplot overlay.gp in this folder. 9a216b28
set encoding utf8
name = "overlay"
data = name.".dat"
width = 800.0; height = 510.0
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
  set xrange [9.700586e+01:1.813518e+11]; set logscale x; unset mxtics
  set xtics ("2^{8}" 256, "2^{12}" 4096, "2^{16}" 65536, "2^{20}" 1048576, "2^{24}" 16777216, "2^{28}" 268435456, "2^{32}" 4294967296, "2^{36}" 6.871947674e+10)
  set yrange [8.742626e-14:8.326023e-01]; set logscale y; unset mytics
  set ytics ("10^{-12}" 1e-12, "10^{-10}" 1e-10, "10^{-8}" 1e-08, "10^{-6}" 1e-06, "10^{-4}" 0.0001, "10^{-2}" 0.01)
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
    data index 8 with lines lc rgb "black" dt 2 lw 1.3, \
    data index 9 with lines lc rgb red dt 4 lw 1.3, \
    data index 10 with lines lc rgb "black" dt 5 lw 1.3
  unset label

  set lmargin at screen across(488); set rmargin at screen across(784)
  set tmargin at screen down(26); set bmargin at screen down(306)
  set label "surrogate" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  set xrange [9.700586e+01:1.813518e+11]; set logscale x; unset mxtics
  set xtics ("2^{8}" 256, "2^{12}" 4096, "2^{16}" 65536, "2^{20}" 1048576, "2^{24}" 16777216, "2^{28}" 268435456, "2^{32}" 4294967296, "2^{36}" 6.871947674e+10)
  set yrange [8.742626e-14:8.326023e-01]; set logscale y; unset mytics
  set ytics ("10^{-12}" 1e-12, "10^{-10}" 1e-10, "10^{-8}" 1e-08, "10^{-6}" 1e-06, "10^{-4}" 0.0001, "10^{-2}" 0.01)
  set label "n" noenhanced at screen across(636), down(342) center
  set label "excess risk" noenhanced at screen across(412), down(166) center rotate by 90
  plot data index 11 with yerrorlines lc rgb blue pt 7 ps dot, \
    data index 12 with yerrorlines lc rgb red pt 5 ps dot, \
    data index 13 with yerrorlines lc rgb green pt 9 ps dot, \
    data index 14 with yerrorlines lc rgb purple pt 13 ps dot, \
    data index 15 with yerrorlines lc rgb orange pt 11 ps dot, \
    data index 16 with yerrorlines lc rgb sky pt 7 ps dot, \
    data index 17 with yerrorlines lc rgb blue pt 5 ps dot, \
    data index 18 with yerrorlines lc rgb red pt 9 ps dot, \
    data index 19 with lines lc rgb "black" dt 2 lw 1.3, \
    data index 20 with lines lc rgb red dt 4 lw 1.3, \
    data index 21 with lines lc rgb "black" dt 5 lw 1.3
  unset label

  # The title, the legend and the marks.
  unset border; unset tics; unset xlabel; unset ylabel; unset colorbox; unset logscale
  set margins 0, 0, 0, 0; set xrange [0:1]; set yrange [0:1]
  set label "range: excess risk; svm" at screen across(12), down(-11) noenhanced font ",12"
  set key at screen across(2), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 6
  plot NaN notitle, \
    keyentry with linespoints lc rgb blue pt 7 ps dot title "flat, d=1, alpha=2, kappa=1", \
    keyentry with linespoints lc rgb red pt 5 ps dot title "flat, d=1, alpha=4, kappa=1", \
    keyentry with linespoints lc rgb green pt 9 ps dot title "flat, d=1, alpha=1, kappa=1", \
    keyentry with linespoints lc rgb purple pt 13 ps dot title "flat, d=1, alpha=1, kappa=4", \
    keyentry with linespoints lc rgb orange pt 11 ps dot title "formula, d=1, density=1", \
    keyentry with linespoints lc rgb sky pt 7 ps dot title "formula, d=1, density=abs(x) >= 0.1"
  unset label

  set key at screen across(270), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 6
  plot NaN notitle, \
    keyentry with linespoints lc rgb blue pt 5 ps dot title "multiscale, d=3, alpha=2, kappa=1", \
    keyentry with linespoints lc rgb red pt 9 ps dot title "multiscale, d=3, alpha=1, kappa=1", \
    keyentry with lines lc rgb "black" dt 2 lw 1.3 title "slope of jankova-9: β = 0.500", \
    keyentry with lines lc rgb red dt 4 lw 1.3 title "slope of jankova-9: β = 0.571", \
    keyentry with lines lc rgb "black" dt 5 lw 1.3 title "slope of jankova-9: β = 0.400", \
    keyentry with yerrorbars lc rgb grey pt 0 title "± two standard errors"
  unset label

  unset key
  set label "Excess risks of zero are not shown." at screen across(12), down(470) noenhanced textcolor rgb "#A33F00"
  plot NaN
  unset label

  unset multiplot
  unset output
}
