#ifndef __RCFE_STDCOUNTOF_H
#define __RCFE_STDCOUNTOF_H

#define countof _Countof

#endif
