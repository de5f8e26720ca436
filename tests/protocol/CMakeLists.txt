walkerscope_test(CodecTest LINK Walkerscope::capture)
walkerscope_test(TransportTest LINK Walkerscope::capture PkgConfig::ZeroMQ)
walkerscope_thread_tests(TransportTest)

walkerscope_test(sdk/InstallTest LINK walkerscope_sdk Walkerscope::transport)
target_compile_definitions(InstallTest PRIVATE
    WALKERSCOPE_BINARY_DIR="${PROJECT_BINARY_DIR}" CMAKE_PROGRAM="${CMAKE_COMMAND}" CXX_PROGRAM="${CMAKE_CXX_COMPILER}"
    CXX_FLAGS="${CMAKE_CXX_FLAGS}")
