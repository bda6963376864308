%% The instructions that erlc emits with its newer ones turned off, as far as it still can.
-module(older_forms).
-if(?OTP_RELEASE =< 26).
-compile([no_bs_create_bin, no_bs_match, no_make_fun3, no_init_yregs, no_swap]).
-elif(?OTP_RELEASE =:= 27).
-compile([no_bs_create_bin, no_bs_match]).
-endif.
-compile(no_ssa_opt).
-include("bit_syntax.hrl").
