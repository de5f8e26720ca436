#pragma once

// The ways to put a bundle to the proof. Each fills in the result, and throws Error.

#include "app/hunt/proof/Verification.h"
#include "app/reports/StoredVerdict.h"

namespace walkerscope::proof {

/// What an intact bundle says happened.
struct BundleClaim {
    const std::string& name;
    const StoredVerdict& stored;
    const Recording& clip;
    std::optional<ScenarioSource> scenario;
};

void judgeClip(Verification& result, const BundleClaim& claim, const Progress& progress);
void reproduce(Verification& result, const BundleClaim& claim, const VerifyOptions& options, const Progress& progress);
void proveFix(Verification& result, const BundleClaim& claim, const VerifyOptions& options, const Progress& progress);
void proveFixAgainst(Verification& result, const BundleClaim& claim, const Path& file, const Progress& progress);

/// Why a check of that name did not run; empty if it did.
std::string whyNotRun(const std::string& check, const analysis::Verdict& verdict,
                      const std::vector<std::string>& known);
/// What describeLosses() says, after the file's name.
void addLosses(Verification& result, const Recording& recording, const std::string& name);

} // namespace walkerscope::proof
