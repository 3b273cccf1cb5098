// The Linux package links glibc statically, since musl needs a Rust target that not every machine
// can add.
//
// To look up a name, a static glibc loads the plug-ins that /etc/nsswitch.conf names. Those are built
// for the machine's own glibc, and can crash another. These two are built in, from glibc 2.34 on.

#include <nss.h>

__attribute__((constructor)) static void use_built_in_resolvers(void) {
    __nss_configure_lookup("hosts", "files dns");
}
