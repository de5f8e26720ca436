walkerscope_library(analysis
    SOURCES BodyPath.cpp Causes.cpp Clocks.cpp Condition.cpp ConditionParser.cpp Copies.cpp Diff.cpp Episodes.cpp
            EventText.cpp Evidence.cpp ExpectationCheck.cpp Figures.cpp Judge.cpp Replication.cpp Samples.cpp Search.cpp
            Sheet.cpp UnseenTexts.cpp
            checks/BeamDirection.cpp checks/BodyDrift.cpp checks/Checks.cpp checks/CollapseLate.cpp
            checks/CollapseSide.cpp checks/CopyDoubled.cpp checks/CopyLingers.cpp checks/Crash.cpp
            checks/CrewSurvived.cpp checks/Desync.cpp checks/ExplosionUnseen.cpp checks/HardLanding.cpp
            checks/JumpKind.cpp checks/JumpReplayed.cpp checks/JumpSkipped.cpp checks/LoadoutSpill.cpp
            checks/MountsStale.cpp checks/NonFinite.cpp checks/Overspeed.cpp checks/OwnerConflict.cpp
            checks/ScriptError.cpp checks/ShieldLedger.cpp checks/SoundSwallowed.cpp checks/SwapReplayed.cpp
            checks/WeaponScanEarly.cpp checks/WreckSkipped.cpp
    FORBID "sim/|app/|inspector/[^a]|Q|bt"
    PUBLIC Walkerscope::recordings fmt::fmt)
