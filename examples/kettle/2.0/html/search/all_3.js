var searchData=
[
  ['fill_0',['fill',['../classkettle_1_1Kettle.html#aa972c39f59fb82fb5d3476d85a0f19f3',1,'kettle::Kettle::fill()'],['../classkettle_1_1Kettle.html#a24d101989f84cd4f6e23b1a7023edf6c',1,'kettle::Kettle::fill(double litres)']]]
];
