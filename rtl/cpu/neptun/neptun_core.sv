// Neptun's CPU. It has no pipeline and no instruction register: the PC addresses a combinational ROM, whose word
// drives the datapath. Nor has it a register m, which is the data memory's output. docs/reference/rtl-ports.md gives the pins.
module neptun_core #(
    parameter int IntegerMultiplier = 1
) (
`ifndef SYNTHESIS
    output logic             retire_o,
    output logic [      2:0] retire_kind_o,
    output logic [     14:0] retire_pc_o,
    output logic [12*16+7:0] retire_registers_o,
    output logic             retire_mode_o,
    output logic             retire_taken_o,
    output logic             unspecified_o,
`endif
    input  logic             clk_i,
    input  logic             rst_ni,
    input  logic             stall_i,
    output logic             code_req_o,
    output logic [     14:0] code_addr_o,
    output logic             code_fetch_o,
    input  logic [     63:0] code_comb_rdata_i,
    output logic             data_req_o,
    output logic [     12:0] data_addr_o,
    output logic             data_we_o,
    output logic [     15:0] data_wdata_o,
    input  logic [     15:0] data_rdata_i
);
  neptun_pkg::word_t word;
  neptun_pkg::control_t control;
  logic first, last, c, z, unused_bits;
  logic [11:0] pc_q, next_pc, base, address;
  logic [15:0] x, y, alu_result, accumulator_result, result;
  logic [47:0] accumulator;
  logic [8*16-1:0] registers;

  assign word = code_comb_rdata_i;
  assign unused_bits = ^{word.zeros_high, word.zeros_low};

  neptun_sequencer sequencer (
      .clk_i,
      .rst_ni,
      .stall_i,
      .op_i(word.op),
      .d_i(word.d),
      .x_i(word.x),
      .y_i(word.y),
      .load_i(word.load),
      .store_i(word.store),
      .c_i(c),
      .z_i(z),
      .first_o(first),
      .last_o(last),
      .control_o(control)
  );

  assign next_pc = pc_q + 12'd1;

  gated_register #(12) pc (
      .clk_i,
      .rst_ni,
      .enable_i(!stall_i && last),
      .d_i(control.jump ? y[11:0] : next_pc),
      .q_o(pc_q)
  );

  assign code_req_o   = first;
  assign code_fetch_o = 1'b1;
  assign code_addr_o  = {pc_q, 3'b0};

  neptun_registers register_file (
      .clk_i,
      .rst_ni,
      .loaded_i(data_rdata_i),
      .constant_i(word.constant),
      .x_i(control.x),
      .y_i(control.y),
      .base_i(control.on_stack ? neptun_pkg::Sp[1:0] : word.base[1:0]),
      .x_o(x),
      .y_o(y),
      .base_o(base),
      .write_i(!stall_i),
      .d_i(control.d),
      .value_i(result),
      .all_o(registers)
  );

  neptun_alu alu (
      .clk_i,
      .rst_ni,
      .stall_i,
      .op_i(control.op),
      .by_one_i(control.by_one),
      .x_i(x),
      .y_i(y),
      .result_o(alu_result),
      .c_o(c),
      .z_o(z)
  );

  neptun_accumulator #(
      .IntegerMultiplier(IntegerMultiplier != 0)
  ) accumulator_unit (
      .clk_i,
      .rst_ni,
      .stall_i,
      .op_i(word.op),
      .shift_i(word.shift),
      .x_i(x),
      .y_i(y),
      .result_o(accumulator_result),
      .value_o(accumulator)
  );

  assign result = alu_result | accumulator_result;

  // A word that uses the stack has zeros in its address fields.
  assign address = word.base == neptun_pkg::Constant ? word.offset : base + {8'b0, word.offset[3:0]};

  assign data_req_o = control.load || control.store;
  assign data_we_o = control.store;
  assign data_addr_o = {address, 1'b0};
  assign data_wdata_o = control.store_pc ? {4'b0, next_pc} : result;

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) if (!stall_i) retire_taken_o <= control.jump;

  assign retire_o = first;
  assign retire_kind_o = 3'b0;
  assign retire_pc_o = code_addr_o;
  assign retire_registers_o = {6'b0, z, c, accumulator, data_rdata_i, registers};
  assign retire_mode_o = IntegerMultiplier != 0;

  check_held #(190) stall_freezes (.clk_i, .rst_ni, .if_i(stall_i), .value_i({pc_q, registers, accumulator, c, z}));
  check_held #(12) pc_waits_for_the_last_cycle (.clk_i, .rst_ni, .if_i(!last), .value_i(pc_q));
  check_next a_last_cycle_retires (.clk_i, .rst_ni, .if_i(!stall_i && first && last), .then_i(retire_o));
  check_always one_unit_gives_the_result (.clk_i, .rst_ni, .holds_i(alu_result == 0 || accumulator_result == 0));

  // No logic looks for illegal words. These are the commonest, and a simulation checks that none of them is legal.
  logic operation_exists, registers_exist;

  assign operation_exists = word.op <= neptun_pkg::Rrc ||
      (word.op >= neptun_pkg::Mova && word.op <= neptun_pkg::Bredh) ||
      (word.op >= neptun_pkg::Imul && word.op <= neptun_pkg::Imach) ||
      (word.op >= neptun_pkg::Ldr && word.op <= neptun_pkg::Pop) ||
      (word.op >= neptun_pkg::Jmp && word.op <= neptun_pkg::Ret) ||
      (word.op >= neptun_pkg::Bcc && word.op <= neptun_pkg::Beq);
  assign registers_exist = (word.d <= neptun_pkg::Sp || word.d == neptun_pkg::Nowhere) &&
      word.x <= neptun_pkg::Constant && word.y <= neptun_pkg::Constant;
  assign unspecified_o = !operation_exists || !registers_exist;

`ifndef FORMAL
  check_always word_is_legal (.clk_i, .rst_ni, .holds_i(!unspecified_o));
`endif
`endif
endmodule
