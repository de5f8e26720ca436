#include "sim/enforce/compile/Sequences.h"

#include <algorithm>

namespace walkerscope::enforce {

void joinSequences(Code& code)
{
    for (std::size_t index = 0; index < code.details.size(); ++index) {
        const std::span rest = std::span(code.details).subspan(index);
        const Sequence* found = std::ranges::find_if(sequences, [rest](const Sequence& sequence) {
            return sequence.length <= rest.size() &&
                   std::ranges::equal(rest.first(sequence.length), std::span(sequence.ops).first(sequence.length), {},
                                      &Detail::runsAs);
        });
        if (found != std::end(sequences))
            code.runAs(index, static_cast<Op>(static_cast<int>(Op::FirstSequence) + (found - std::begin(sequences))));
    }
}

} // namespace walkerscope::enforce
