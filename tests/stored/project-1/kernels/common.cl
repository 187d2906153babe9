REAL doubled(REAL value) { return value * 2 * EVERYWHERE; }
