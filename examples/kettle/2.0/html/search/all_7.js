var searchData=
[
  ['limescale_0',['limescale',['../classkettle_1_1Kettle.html#ab71bdcdf08cd7eed39284a6a5dee5c90',1,'kettle::Kettle']]]
];
