# Tells the window where the manual, the examples and the ball game are installed, and gives the build folder the same
# shape. Include it after Install.cmake.
if(WIN32)
    # Windows looks for the game's DLL beside the game.
    set(gameFolder .)
else()
    set(gameFolder ${CMAKE_INSTALL_LIBEXECDIR}/walkerscope)
    file(RELATIVE_PATH toLibraries ${CMAKE_INSTALL_PREFIX}/${gameFolder} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(ball-game PROPERTIES INSTALL_RPATH $ORIGIN/${toLibraries})
endif()
add_dependencies(walkerscope ball-game)
install(TARGETS ball-game DESTINATION ${gameFolder})

# walkerscope_installed(MACRO INSTALLED_PATH PATH_IN_BUILD)
function(walkerscope_installed macro installed built)
    file(RELATIVE_PATH relative /${CMAKE_INSTALL_BINDIR} /${installed})
    target_compile_definitions(walkerscope_window PRIVATE ${macro}="${relative}")
    cmake_path(SET link NORMALIZE ${PROJECT_BINARY_DIR}/bin/${relative})
    if(NOT link STREQUAL built)
        cmake_path(GET link PARENT_PATH folder)
        file(MAKE_DIRECTORY ${folder})
        file(CREATE_LINK ${built} ${link} SYMBOLIC)
    endif()
endfunction()

set(game ball-game${CMAKE_EXECUTABLE_SUFFIX})
walkerscope_installed(WALKERSCOPE_MANUAL_FOLDER ${CMAKE_INSTALL_DOCDIR}/docs ${PROJECT_SOURCE_DIR}/docs)
walkerscope_installed(WALKERSCOPE_EXAMPLES_FOLDER ${dataFolder}/examples ${PROJECT_SOURCE_DIR}/packaging/examples)
walkerscope_installed(WALKERSCOPE_BALL_GAME ${gameFolder}/${game} ${PROJECT_BINARY_DIR}/bin/${game})
