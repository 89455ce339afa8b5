// Built with -ffinite-math-only, under which a NaN would no longer count as missing.
#include <interrater/interrater.hpp>
