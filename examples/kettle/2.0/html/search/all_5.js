var searchData=
[
  ['heater_0',['Heater',['../classkettle_1_1Heater.html',1,'kettle']]],
  ['heatto_1',['heatTo',['../classkettle_1_1Heater.html#a9aacba0638e428d048079b44daddbd1a',1,'kettle::Heater::heatTo()'],['../classkettle_1_1Kettle.html#af95dbba4b17494d392bfe52bb1756842',1,'kettle::Kettle::heatTo()']]]
];
