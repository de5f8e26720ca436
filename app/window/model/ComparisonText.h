#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "inspector/model/OtherRun.h"

namespace walkerscope::ui {

// Sentences on how a second run differs from a first. They may read whole recordings, so call them from a job.

/// Describes how the entity's measures changed, like "atlas on the server: apex 20.7 → 31.5 m."; empty if none did.
QString outcomesText(const Recording& before, const Recording& after, Tick shift, const std::string& entity,
                     const Progress& progress);
/// Describes how the findings changed, like "Gone: never-agrees Till.m_iCoins. New: rpc-dropped Till.RpcAsk_Buy."
/// `afterName` begins a sentence, like "The other run".
QString findingChangesText(const analysis::Verdict& before, const analysis::Verdict& after, const QString& afterName);
/// Lists the settings that differ, or says that none do, or that they are not known.
QString settingChangesText(const Recording& before, const Recording& after);

} // namespace walkerscope::ui
