#pragma once

#include "inspector/analysis/Evidence.h"

namespace walkerscope::analysis {

/// How a client's replicated value stands to the server's.
struct Agreement {
    enum Kind {
        Unknown, ///< The server's value at that time is not in the recording.
        Agrees,
        Differs,
    };
    Kind kind = Unknown;
    std::optional<Value> serverValue; ///< Set where it differs.
    bool byAllowance = false;         ///< Judged by the allowed lag, for want of the snapshot's tick.
};

/// Judges a value that a client holds at `tick` by what it had received: the server's value at `snapshotTick`, or,
/// without that, any value that the server held within the allowed lag.
Agreement agreementOf(const Evidence& evidence, WalkerId walker, const FieldInfo& field, const Value& value, Tick tick,
                      std::optional<Tick> snapshotTick);

/// The fields and watches that the header calls replicated. A group's name stands for its fields.
std::vector<const FieldInfo*> replicatedFields(const Recording& recording);

} // namespace walkerscope::analysis
