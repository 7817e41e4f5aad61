/* What flags, case keys, help and messages need to know of all the problems together. */
#ifndef CATALOG_PROPERTIES_H
#define CATALOG_PROPERTIES_H

#include "catalog/catalog.h"

/* Numbers the parameters of all problems from 0. NULL past the last. */
const Parameter *catalog_parameter(size_t number);

/* The one with that key, which some problem has. */
const Parameter *catalog_parameter_named(const char *key);

#endif
