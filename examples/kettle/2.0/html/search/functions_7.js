var searchData=
[
  ['temperature_0',['temperature',['../classkettle_1_1Heater.html#a38cd949fbde0a58866dcca64fb35c3db',1,'kettle::Heater']]]
];
