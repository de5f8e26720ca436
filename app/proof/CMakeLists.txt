walkerscope_library(proof
    SOURCES Fix.cpp Reproduction.cpp Verification.cpp VerificationText.cpp
    FORBID "Q"
    PUBLIC Walkerscope::hunt)
