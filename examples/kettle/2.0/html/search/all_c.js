var searchData=
[
  ['_7eheater_0',['~Heater',['../classkettle_1_1Heater.html#a68e3ed06e5fedad616bf832627907f5f',1,'kettle::Heater']]]
];
