# Written by svmrates. To redraw, run gnuplot beta.gp in this folder. a530dd69
set encoding utf8
name = "beta"
data = name.".dat"
width = 800.0; height = 371.0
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
  set lmargin at screen across(20); set rmargin at screen across(380)
  set tmargin at screen down(26); set bmargin at screen down(252)
  set label "zero-one" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  unset logscale x; set xrange [0.2104363636:0.4941090909]
  set xtics ("0.25" 0.25, "0.3" 0.3, "0.35" 0.35, "0.4" 0.4, "0.45" 0.45)
  set yrange [226:0]; unset ytics; set border 1
  set label "β" noenhanced at screen across(200), down(288) center
  set label "alpha=1, kappa=4, jankova-9" at screen across(20), down(36) noenhanced 
  set label "alpha=1, kappa=4, steinwart-scovel" at screen across(20), down(73) noenhanced 
  set label "alpha=1, kappa=4, minimax-balance (ours, not a theorem)" at screen across(20), down(110) noenhanced 
  set label "alpha=0.5, kappa=1, jankova-9" at screen across(20), down(147) noenhanced 
  set label "alpha=0.5, kappa=1, steinwart-scovel" at screen across(20), down(184) noenhanced 
  set label "alpha=0.5, kappa=1, minimax-balance (ours, not a theorem)" at screen across(20), down(221) noenhanced 
  plot data index 0 using 1:2:3:4:($2 - 7):($2 + 7) with boxxyerror fill solid noborder lc rgb pale, \
    data index 0 using 1:($2 - 7):(0):(14) with vectors nohead lc rgb "black" lw 1.5, \
    data index 1 using 2:6:3:4 with xerrorbars lc rgb blue pt 9 ps 1.3 * dot, \
    data index 2 using 2:6:3:4 with xerrorbars lc rgb green pt 7 ps 1.3 * dot, \
    data index 3 using 2:6:3:4 with xerrorbars lc rgb sky pt 5 ps 1.3 * dot
  unset label

  set lmargin at screen across(420); set rmargin at screen across(780)
  set tmargin at screen down(26); set bmargin at screen down(252)
  set label "surrogate" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  unset logscale x; set xrange [0.2104363636:0.4941090909]
  set xtics ("0.25" 0.25, "0.3" 0.3, "0.35" 0.35, "0.4" 0.4, "0.45" 0.45)
  set yrange [226:0]; unset ytics; set border 1
  set label "β" noenhanced at screen across(600), down(288) center
  set label "alpha=1, kappa=4, jankova-9" at screen across(420), down(36) noenhanced 
  set label "alpha=1, kappa=4, minimax-balance (ours, not a theorem)" at screen across(420), down(73) noenhanced 
  set label "alpha=0.5, kappa=1, jankova-9" at screen across(420), down(110) noenhanced 
  set label "alpha=0.5, kappa=1, minimax-balance (ours, not a theorem)" at screen across(420), down(147) noenhanced 
  plot data index 4 using 1:2:3:4:($2 - 7):($2 + 7) with boxxyerror fill solid noborder lc rgb pale, \
    data index 4 using 1:($2 - 7):(0):(14) with vectors nohead lc rgb "black" lw 1.5, \
    data index 5 using 2:6:3:4 with xerrorbars lc rgb blue pt 9 ps 1.3 * dot, \
    data index 6 using 2:6:3:4 with xerrorbars lc rgb green pt 7 ps 1.3 * dot, \
    data index 7 using 2:6:3:4 with xerrorbars lc rgb sky pt 5 ps 1.3 * dot
  unset label

  # The title, the legend and the marks.
  unset border; unset tics; unset xlabel; unset ylabel; unset colorbox; unset logscale
  set margins 0, 0, 0, 0; set xrange [0:1]; set yrange [0:1]
  set label "minimax-balance: measured β beside theory\047s; hypercube, d=1, svm" at screen across(12), down(-11) noenhanced font ",12"
  set key at screen across(2), down(302) left top Left reverse noenhanced samplen 2.5 maxrows 2
  plot NaN notitle, \
    keyentry with points lc rgb blue pt 9 ps 1.3 * dot title "faster", \
    keyentry with points lc rgb green pt 7 ps 1.3 * dot title "tight"
  unset label

  set key at screen across(158), down(302) left top Left reverse noenhanced samplen 2.5 maxrows 2
  plot NaN notitle, \
    keyentry with points lc rgb sky pt 5 ps 1.3 * dot title "consistent", \
    keyentry with xerrorbars lc rgb grey pt 0 title "95% interval"
  unset label

  set key at screen across(314), down(302) left top Left reverse noenhanced samplen 2.5 maxrows 2
  plot NaN notitle, \
    keyentry with lines lc rgb "black" lw 1.5 title "theory\047s β", \
    keyentry with boxes fill solid noborder lc rgb pale title "tolerance ± 0.02"
  unset label

  unset key
  plot NaN
  unset label

  unset multiplot
  unset output
}
