#pragma once

// The ways to verify a bundle. Each fills in the result, and may throw Error.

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

/// Returns why the named check did not run; empty if it ran.
std::string whyNotRun(const std::string& check, const analysis::Verdict& verdict,
                      const std::vector<std::string>& known);
/// Adds the lines of describeLosses() to the result, each prefixed with the file's name.
void addLosses(Verification& result, const Recording& recording, const std::string& name);

} // namespace walkerscope::proof
