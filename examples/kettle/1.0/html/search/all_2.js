var searchData=
[
  ['fill_0',['fill',['../classkettle_1_1Kettle.html#aa972c39f59fb82fb5d3476d85a0f19f3',1,'kettle::Kettle::fill()'],['../classkettle_1_1Kettle.html#acdd5749b0a492884bdeb352c53989d75',1,'kettle::Kettle::fill(int millilitres)']]]
];
