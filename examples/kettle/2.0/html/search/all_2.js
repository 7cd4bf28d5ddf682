var searchData=
[
  ['deprecated_20list_0',['Deprecated List',['../deprecated.html',1,'']]]
];
