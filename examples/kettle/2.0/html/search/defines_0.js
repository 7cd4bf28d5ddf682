var searchData=
[
  ['kettle_5fmax_5ffill_0',['KETTLE_MAX_FILL',['../kettle_8h.html#a3a538dc92e22d9e178eca8d5a7b59eba',1,'kettle.h']]]
];
