// args: --target=x86_64-linux-gnu -mx32
_Static_assert(sizeof(void *) == 4, "");
