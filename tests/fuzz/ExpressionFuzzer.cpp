// Expressions: parsed, completed, and worked out on a small recording.

#include "inspector/analysis/questions/Statistics.h"
#include "tests/fuzz/Fuzzer.h"
#include "tests/recordings/MadeUpRun.h"

using namespace walkerscope;
using namespace walkerscope::analysis;

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const Recording recording(storageOf(test::recordingOf(test::madeUpRun({0, 70}))), "run");
    return fuzz::tryInput(data, size, [](ByteView input) {
        const std::string text(input);
        completionsOf(text, recording);
        const Expression expression = parseExpression(splitNamed(text).second, recording);
        const SearchScope scope = SearchScope::everything(recording);
        Evaluator evaluator(recording);
        formatRow(evaluator.evaluate(expression, {0, recording.entities().front().id}, 30), expression, 0);
        if (expression.type == Type::Flag)
            findMatches(evaluator, expression, scope);
        else if (expression.isNumber())
            statisticsOf(evaluator, expression, scope.scopeFor(expression, evaluator));
    });
}
