/// \file
int weir_version(void);
