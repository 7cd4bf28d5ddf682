var searchData=
[
  ['cups_0',['cups',['../classkettle_1_1Urn.html#ae660f51f104a7f32bdd73d1a77b3a418',1,'kettle::Urn']]]
];
