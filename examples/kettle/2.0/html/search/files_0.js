var searchData=
[
  ['kettle_2eh_0',['kettle.h',['../kettle_8h.html',1,'']]]
];
