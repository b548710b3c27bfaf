//go:build heddle

// The portable part of reflect is Go's own. What reads Go's type data, stack frames or maps is left out here,
// and the other files put it back over internal/abi.

//heddle:drop abi.go arena.go badlinkname.go float32reg_generic.go makefunc.go map.go swapper.go

//heddle:remove common aNameOff aTypeOff aTextOff arrayType chanType funcType ptrType sliceType structField
//heddle:remove interfaceType.nameOff interfaceType.typeOff interfaceType.common interfaceType.uncommon
//heddle:remove nameOffFor typeOffFor textOffFor rtype.nameOff rtype.typeOff rtype.textOff rtype.exportedMethods
//heddle:remove resolveNameOff resolveTypeOff resolveTextOff addReflectOff resolveReflectName resolveReflectType resolveReflectText
//heddle:remove pkgPath newName add getStaticuint64s fieldScan ptrMap fnv1 rtypeOff typesByString lookupCache cacheKey
//heddle:remove funcLookupCache funcTypes funcTypesMutex initFuncTypes funcStr isReflexive needKeyUpdate hashMightPanic
//heddle:remove emitGCMask structLookupCache structTypeUncommon isRegularMemory isPaddedField embeddedIfaceMethStub
//heddle:remove runtimeStructField typeptrdata appendVarint layoutKey layoutType layoutCache funcLayout bitVector
//heddle:remove addTypeBits interfaceType.MethodByName typelinks compiledTypelinks
//heddle:remove adjustAIXGCData adjustAIXGCDataForRuntime pinAIXGCDataMu pinAIXGCData

//heddle:remove packEfaceData nonEmptyInterface callGC debugReflectCall callReflect methodReceiver storeRcvr align callMethod
//heddle:remove isZero arrayAt runtimeSelect rselect unsafe_NewArray zeroVal chanrecv chansend0 chansend mapaccess_faststr
//heddle:remove mapassign0 mapassign_faststr0 mapassign_faststr mapdelete_faststr mapclear call memmove typedmemclr
//heddle:remove typedmemclrpartial typedslicecopy typedarrayclear typehash verifyNotInHeapPtr growslice unsafeslice
//heddle:remove contentEscapes dummy select0

package reflect
