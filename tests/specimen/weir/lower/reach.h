/// \file lower/reach.h

/// \defgroup lower_api C API

/// \brief The length of the lower reach.
/// \ingroup lower_api
int lower_length(void);
