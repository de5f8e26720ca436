#pragma once

#include "inspector/analysis/evidence/Samples.h"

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
    /// The server may have had the value for a moment between two samples, so it must differ for longer than this.
    Tick mustLast = -1;
};

/// Who is sent one field of one entity, and how near they must be.
struct ReplicationRule {
    Replication to = Replication::No;
    double tolerance = 0;
};

ReplicationRule ruleFor(const Recording& recording, EntityId entity, const FieldInfo& field);
/// The rows in which the client is known to be sent the field.
RowMask rowsSentTo(const Evidence& evidence, const EntitySlice& client, ReplicationRule rule);

/// Judges a value that the client holds at `tick` by what it had received: the server's value at `snapshotTick`, or,
/// without that, any value that the server held within the allowed lag.
Agreement agreementOf(const Evidence& evidence, const Series& client, const Value& value, Tick tick,
                      std::optional<Tick> snapshotTick);

/// How the value stands to the server's samples: it is one of them, or a number between them, or neither.
enum class SampleFit { Exact, Between, Outside };
SampleFit fitOf(const Value& value, const FieldInfo& field, const Samples& samples, double tolerance = 0);

/// Equal, where NaN equals itself, and values of two types are equal if they read the same.
bool isSameValue(const Value& a, const Value& b);

/// The fields and watches that the header calls replicated, for any kind. A group's name stands for its fields.
std::vector<const FieldInfo*> replicatedFields(const Recording& recording);

} // namespace walkerscope::analysis
