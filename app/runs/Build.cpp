#include "app/runs/Build.h"

namespace walkerscope {

const char* buildName()
{
    return
#include "app/BuildName.inc"
        ;
}

} // namespace walkerscope
