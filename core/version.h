#ifndef CORE_VERSION_H
#define CORE_VERSION_H

#define VERSION "1.2.0"

#endif
