walkerscope_library(analysis
    SOURCES Causes.cpp Condition.cpp ConditionParser.cpp Diff.cpp Episodes.cpp EventText.cpp Evidence.cpp
            ExpectationCheck.cpp Figures.cpp Judge.cpp Replication.cpp Search.cpp Sheet.cpp
            checks/BeamDirection.cpp checks/Checks.cpp checks/CollapseLate.cpp checks/CollapseSide.cpp
            checks/CrewSurvived.cpp checks/Desync.cpp checks/ExplosionUnseen.cpp checks/HardLanding.cpp
            checks/JumpKind.cpp checks/JumpReplayed.cpp checks/JumpSkipped.cpp checks/LoadoutSpill.cpp
            checks/MountsStale.cpp checks/NonFinite.cpp checks/Overspeed.cpp checks/ShieldLedger.cpp
            checks/SoundSwallowed.cpp checks/SwapReplayed.cpp checks/WeaponScanEarly.cpp checks/WreckSkipped.cpp
    FORBID "sim/|app/|inspector/[^a]|Q|bt"
    PUBLIC Walkerscope::recordings fmt::fmt)
