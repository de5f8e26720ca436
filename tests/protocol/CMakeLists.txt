walkerscope_test(CodecTest LINK Walkerscope::recordings)
walkerscope_test(TransportTest LINK Walkerscope::recordings PkgConfig::ZeroMQ)
walkerscope_thread_tests(TransportTest)
