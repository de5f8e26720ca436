# What cmake --install puts in place. Building the program is enough for all of it.
if(WIN32)
    # One folder that can be anywhere, with the programs on top.
    set(CMAKE_INSTALL_BINDIR .)
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(staged ${PROJECT_BINARY_DIR}/staged)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATADIR}/doc/walkerscope)
set(dataFolder ${CMAKE_INSTALL_DATADIR}/walkerscope)

# The program

install(TARGETS walkerscope)
if(WIN32)
    install(TARGETS walkerscope-window)
    set(CMAKE_INSTALL_DOCDIR .)
    set(dataFolder .)
else()
    install(FILES ${packaging}/linux/walkerscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES ${packaging}/linux/walkerscope.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
    install(FILES ${packaging}/walkerscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
    install(FILES ${packaging}/linux/completion.bash
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME walkerscope)

    # The manual page is made from the program's own help, so the two cannot differ.
    install(CODE "
        execute_process(COMMAND \"${packaging}/linux/make-manual\" \"$<TARGET_FILE:walkerscope>\" \"${staged}/walkerscope.1\"
            COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${staged}/walkerscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME $<IF:$<BOOL:${WIN32}>,LICENSE.txt,copyright>)

# The libraries whose headers put code into our programs. Their notices are where Debian keeps them.
foreach(package cppzmq-dev libbullet-dev libcapnp-dev libcli11-dev libfmt-dev libstb-dev libtinygltf-dev
        libtomlplusplus-dev libxxhash-dev nlohmann-json3-dev)
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package}.txt OPTIONAL)
endforeach()

# For games

add_dependencies(walkerscope walkerscope_sdk)
install(TARGETS walkerscope_sdk walkerscope_c EXPORT Walkerscope INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/protocol/schema ${packaging}/examples
    DESTINATION ${dataFolder} PATTERN __pycache__ EXCLUDE REGEX "schema/.*[.](h|cpp)$" EXCLUDE)

install(CODE "
    set(roots \"${PROJECT_SOURCE_DIR}\" \"${PROJECT_BINARY_DIR}/generated\")
    set(output \"${staged}/include/walkerscope\")
    include(\"${packaging}/cmake/PublicHeaders.cmake\")")
install(DIRECTORY ${staged}/include/walkerscope DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(packageFolder ${CMAKE_INSTALL_LIBDIR}/cmake/Walkerscope)
install(EXPORT Walkerscope NAMESPACE Walkerscope:: FILE WalkerscopeConfig.cmake DESTINATION ${packageFolder})
# What docs/library.md promises builds with any later version. A game's binary is tied by the SOVERSION.
write_basic_package_version_file(${staged}/WalkerscopeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${staged}/WalkerscopeConfigVersion.cmake DESTINATION ${packageFolder})
