// Stands in for libFuzzer's main: gives the target each file of the folders that are named.

#include "recordings/store/Files.h"
#include "tests/fuzz/Fuzzer.h"

int main(int argc, char** argv)
try {
    int replayed = 0;
    for (const char* folder : std::span(argv, argc).subspan(1)) {
        std::error_code missing;
        for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
            std::puts(entry.path().c_str());
            std::fflush(stdout);
            const walkerscope::Bytes bytes = walkerscope::readFile(entry.path(), walkerscope::limits::messageBytes);
            LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
            ++replayed;
        }
    }
    walkerscope::fuzz::require(replayed > 0, "every fuzzer has inputs, from Seeds.cpp or in tests/fuzz/inputs/");
    return 0;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
