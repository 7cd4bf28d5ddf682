var searchData=
[
  ['celsius_0',['Celsius',['../namespacekettle.html#ad67e0637a906d9fbbbcce00a290ba47b',1,'kettle']]],
  ['cups_1',['cups',['../classkettle_1_1Urn.html#ae660f51f104a7f32bdd73d1a77b3a418',1,'kettle::Urn']]]
];
