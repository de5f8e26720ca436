// Maths libraries round these functions differently, and a simulation amplifies a difference in the last bit. Their
// double versions agree to far more bits than a float has. So these replace the system's float versions, for Bullet
// too, and a run gives the same frames on Linux and on Windows.
//
// No header is included here, because some headers define these functions inline.

extern "C" {

float sinf(float x)
{
    return static_cast<float>(__builtin_sin(x));
}
float cosf(float x)
{
    return static_cast<float>(__builtin_cos(x));
}
float tanf(float x)
{
    return static_cast<float>(__builtin_tan(x));
}
float asinf(float x)
{
    return static_cast<float>(__builtin_asin(x));
}
float acosf(float x)
{
    return static_cast<float>(__builtin_acos(x));
}
float atan2f(float y, float x)
{
    return static_cast<float>(__builtin_atan2(y, x));
}
float powf(float x, float y)
{
    return static_cast<float>(__builtin_pow(x, y));
}
float logf(float x)
{
    return static_cast<float>(__builtin_log(x));
}
float log2f(float x)
{
    return static_cast<float>(__builtin_log2(x));
}
float log10f(float x)
{
    return static_cast<float>(__builtin_log10(x));
}

#ifndef _WIN32
// GCC merges sinf and cosf calls into this. MinGW's is already exact enough, and cannot be replaced without also
// replacing its double version.
void sincosf(float x, float* sine, float* cosine)
{
    *sine = sinf(x);
    *cosine = cosf(x);
}
#endif

} // extern "C"
