/// \file upper/reach.h

/// \defgroup upper_api C API

/// \brief The length of the upper reach.
/// \ingroup upper_api
int upper_length(void);
