/* Population count. */
#ifndef __POPCNTINTRIN_H
#define __POPCNTINTRIN_H

/* prototypes */
#endif
