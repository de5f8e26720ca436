# Run with cmake -P. Names the build by all that decides the simulation's frames: its sources, the compiler and Bullet.
set(fingerprint "${TOOLCHAIN}")
foreach(file IN LISTS SOURCES)
    file(SHA1 ${file} hash)
    string(APPEND fingerprint ${hash})
endforeach()
string(SHA1 fingerprint "${fingerprint}")
string(SUBSTRING ${fingerprint} 0 10 fingerprint)
file(WRITE ${OUTPUT} "\"${VERSION}+${fingerprint}\"\n")
