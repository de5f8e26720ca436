// Linked in under ASan. Once Mesa's driver is unloaded, what its globals held looks leaked, and has no name by which
// to suppress it.

extern "C" int dlclose(void* /*library*/)
{
    return 0;
}
