# What cmake --install puts in place. Building the program is enough for all of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(staged ${PROJECT_BINARY_DIR}/staged)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATADIR}/doc/walkerscope)

# The program

install(TARGETS walkerscope)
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

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# For games

add_dependencies(walkerscope walkerscope_sdk)
install(TARGETS walkerscope_sdk walkerscope_c EXPORT Walkerscope INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/protocol/schema ${packaging}/examples
    DESTINATION ${CMAKE_INSTALL_DATADIR}/walkerscope PATTERN __pycache__ EXCLUDE REGEX "schema/.*[.](h|cpp)$" EXCLUDE)

install(CODE "
    set(roots \"${PROJECT_SOURCE_DIR}\" \"${PROJECT_BINARY_DIR}/generated\")
    set(output \"${staged}/include/walkerscope\")
    include(\"${packaging}/cmake/PublicHeaders.cmake\")")
install(DIRECTORY ${staged}/include/walkerscope DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(packageFolder ${CMAKE_INSTALL_LIBDIR}/cmake/Walkerscope)
install(EXPORT Walkerscope NAMESPACE Walkerscope:: FILE WalkerscopeConfig.cmake DESTINATION ${packageFolder})
# The interface only gains, so a game's source builds with any later version. Its binary is tied by the SOVERSION.
write_basic_package_version_file(${staged}/WalkerscopeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${staged}/WalkerscopeConfigVersion.cmake DESTINATION ${packageFolder})
