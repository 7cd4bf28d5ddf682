var searchData=
[
  ['pour_0',['pour',['../classkettle_1_1Urn.html#a428bf2ce15f0321a0b6d583c94585584',1,'kettle::Urn']]]
];
