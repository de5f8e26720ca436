// Enforce Script: parsed, resolved and linted.

#include "sim/enforce/lint/Lint.h"
#include "tests/fuzz/Fuzzer.h"

using namespace walkerscope;
using namespace walkerscope::enforce;

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    return fuzz::tryInput(data, size, [](ByteView input) {
        const Program program({{parseScript("input.c", input)}});
        const LintResult result = lint(program);
        const auto requireWithin = [](const Script& script, SourceRange range) {
            fuzz::require(range.begin <= range.end && range.end <= script.source.size(), "a place is within its file");
            fuzz::require(script.locate(range.begin).line >= 1, "a place has a line");
        };
        for (const Finding& finding : result.findings)
            requireWithin(*finding.script, finding.range);
        for (const auto& [script, error] : result.unparsed)
            requireWithin(*script, error.range);
    });
}
