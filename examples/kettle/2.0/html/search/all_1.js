var searchData=
[
  ['cancel_0',['cancel',['../classkettle_1_1TimedKettle.html#a099a1d701479f37ee11bbf1201a19b97',1,'kettle::TimedKettle']]],
  ['celsius_1',['Celsius',['../namespacekettle.html#ad67e0637a906d9fbbbcce00a290ba47b',1,'kettle']]],
  ['cups_2',['cups',['../classkettle_1_1Urn.html#ae660f51f104a7f32bdd73d1a77b3a418',1,'kettle::Urn']]]
];
