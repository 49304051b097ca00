//go:build !purego

#include "textflag.h"

#define SPLAT(VALUE, X, Y) \
	MOVL         VALUE, AX; \
	VMOVD        AX, X; \
	VPBROADCASTD X, Y

// func findByteAVX2(text *byte, from, to int, offsets *int32, c byte) int
TEXT ·findByteAVX2(SB), NOSPLIT, $0-48
	MOVQ text+0(FP), SI
	MOVQ from+8(FP), DX
	MOVQ to+16(FP), CX
	MOVQ offsets+24(FP), DI
	VPBROADCASTB c+32(FP), Y0
	XORQ R10, R10

step:
	VPCMPEQB  (SI)(DX*1), Y0, Y1
	VPCMPEQB  32(SI)(DX*1), Y0, Y2
	VPMOVMSKB Y1, AX
	VPMOVMSKB Y2, BX
	SHLQ      $32, BX
	ORQ       BX, AX
	POPCNTQ   AX, R8

	// Always store, and keep the entry only if there was one: a branch here would be mispredicted.
	TZCNTQ AX, BX
	LEAL   1(DX)(BX*1), BX
	MOVL   BX, (DI)(R10*4)
	BLSRQ  AX, AX
	JNZ    several

next:
	ADDQ R8, R10
	ADDQ $64, DX
	CMPQ DX, CX
	JB   step

	VZEROUPPER
	MOVQ R10, ret+40(FP)
	RET

several:
	MOVQ R10, R9

another:
	INCQ   R9
	TZCNTQ AX, BX
	LEAL   1(DX)(BX*1), BX
	MOVL   BX, (DI)(R9*4)
	BLSRQ  AX, AX
	JNZ    another
	JMP    next

// BLUR sets every bit of the digits and of a to f. Each range is moved to the lowest signed bytes, and compared.
#define BLUR(Y) \
	VPADDB   Y8, Y, Y6; \
	VPADDB   Y9, Y, Y7; \
	VPCMPGTB Y6, Y10, Y6; \
	VPCMPGTB Y7, Y11, Y7; \
	VPOR     Y6, Y, Y; \
	VPOR     Y7, Y, Y

// ABSORB gives each of four lanes a round of AES with 16 of the bytes in Y4 and Y5 as its key.
#define ABSORB \
	VEXTRACTI128 $1, Y4, X6; \
	VEXTRACTI128 $1, Y5, X7; \
	VAESENC      X4, X0, X0; \
	VAESENC      X6, X1, X1; \
	VAESENC      X5, X2, X2; \
	VAESENC      X7, X3, X3

// func sumLinesAVX2(text *byte, ends *int32, count int, seed *[8]uint64, keep *[128]byte, sums *uint64)
TEXT ·sumLinesAVX2(SB), NOSPLIT, $0-48
	MOVQ text+0(FP), R11
	MOVQ ends+8(FP), R8
	MOVQ count+16(FP), R9
	MOVQ seed+24(FP), R12
	MOVQ keep+32(FP), R13
	MOVQ sums+40(FP), DI
	SPLAT($0x50505050, X8, Y8)   // 0x80 - '0'
	SPLAT($0x1f1f1f1f, X9, Y9)   // 0x80 - 'a'
	SPLAT($0x8a8a8a8a, X10, Y10) // 0x80 + 10
	SPLAT($0x86868686, X11, Y11) // 0x80 + 6
	MOVQ R11, SI

line:
	MOVL    (R8), DX
	LEAQ    -64(R11)(DX*1), DX // where the last 64 bytes start
	VMOVDQU (R12), X0
	VMOVDQU 16(R12), X1
	VMOVDQU 32(R12), X2
	VMOVDQU 48(R12), X3

step:
	VMOVDQU (SI), Y4
	VMOVDQU 32(SI), Y5
	BLUR(Y4)
	BLUR(Y5)
	CMPQ    SI, DX
	JAE     last
	ABSORB
	ADDQ    $64, SI
	JMP     step

last:
	// Clear what lies past the newline. That is itself summed, so the length is too.
	SUBQ  DX, SI
	VPAND (R13)(SI*1), Y4, Y4
	VPAND 32(R13)(SI*1), Y5, Y5
	ABSORB

	// Each lane has two more rounds before it meets another.
	VAESENC X8, X0, X0
	VAESENC X8, X1, X1
	VAESENC X8, X2, X2
	VAESENC X8, X3, X3
	VAESENC X9, X1, X1
	VAESENC X9, X3, X3
	VAESENC X1, X0, X0
	VAESENC X3, X2, X2
	VAESENC X2, X0, X0
	VAESENC X8, X0, X0
	VAESENC X9, X0, X0
	VMOVQ   X0, (DI)

	LEAQ 64(DX), SI
	ADDQ $4, R8
	ADDQ $8, DI
	DECQ R9
	JNZ  line

	VZEROUPPER
	RET
