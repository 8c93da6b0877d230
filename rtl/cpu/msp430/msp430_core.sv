// The MSP430 of series 1, on one synchronous bus. docs/processors/msp430.md gives each instruction's cycles, and
// docs/reference/rtl-ports.md the pins.
module msp430_core #(
    parameter int Extended = 0  // MULACC, and moves, jumps, pushes and calls without their idle cycles
) (
`ifndef SYNTHESIS
    output logic             retire_o,
    output logic [      2:0] retire_kind_o,
    output logic [     15:0] retire_pc_o,
    output logic [15*16-1:0] retire_registers_o,
    output logic             retire_mode_o,
    output logic             retire_interruptible_o,
    output logic             retire_taken_o,
`endif
    input  logic             clk_i,
    input  logic             rst_ni,
    input  logic             stall_i,
    output logic             memory_req_o,
    output logic [     15:0] memory_addr_o,
    output logic             memory_we_o,
    output logic [     15:0] memory_wdata_o,
    output logic             memory_fetch_o,
    output logic             memory_size_o,
    input  logic [     15:0] memory_rdata_i,
    input  logic [     14:0] irq_i,
    output logic             irq_ack_o,
    output logic [      3:0] irq_id_o,
    output logic             sleep_o
);
  localparam logic [15:0] ResetVector = 16'hFFFE;

  msp430_pkg::decoded_t decoded;
  msp430_pkg::control_t control;
  logic [4:0] step;
  logic first, interrupt_due, mulacc_mode, accumulates, requests;
  logic [14:0] last_word_q;
  logic [15:0] instruction_q, source_q, address_q;
  logic [15:0] rdata, pc, sr, rs_value, rd_value, constant, source, operand, result, address;
  logic [3:0] flags;
  logic [47:0] accumulated;
  logic [16*16-1:0] registers;

  // Control. In an instruction's first cycle its word is still on the bus.

  gated_register #(16) instruction (
      .clk_i,
      .rst_ni,
      .enable_i(!stall_i && first && step != msp430_pkg::Execute && !sleep_o),
      .d_i(rdata),
      .q_o(instruction_q)
  );

  msp430_decoder decoder (
      .word_i(first ? rdata : instruction_q),
      .mulacc_mode_i(mulacc_mode),
      .c_i(sr[msp430_pkg::C]),
      .z_i(sr[msp430_pkg::Z]),
      .n_i(sr[msp430_pkg::N]),
      .v_i(sr[msp430_pkg::V]),
      .decoded_o(decoded),
      .constant_o(constant)
  );

  msp430_interrupts interrupts (
      .clk_i,
      .rst_ni,
      .stall_i,
      .irq_i,
      .gie_i(sr[msp430_pkg::Gie]),
      .cpu_off_i(sr[msp430_pkg::CpuOff]),
      .accepted_i(irq_ack_o && !stall_i),
      .due_o(interrupt_due),
      .vector_o(irq_id_o)
  );

  msp430_sequencer #(
      .Pauses(Extended == 0)
  ) sequencer (
      .clk_i,
      .rst_ni,
      .stall_i,
      .kind_i(decoded.kind),
      .mode_i(decoded.mode),
      .is_move_i(decoded.op == msp430_pkg::OpMov),
      .to_pc_i(decoded.rd == msp430_pkg::Pc),
      .interrupt_i(interrupt_due),
      .cpu_off_i(sr[msp430_pkg::CpuOff]),
      .first_o(first),
      .step_o(step)
  );

  msp430_control controller (
      .step_i(step),
      .decoded_i(decoded),
      .vector_i(irq_id_o),
      .control_o(control)
  );

  assign irq_ack_o = step == msp430_pkg::Accept;
  assign sleep_o = step == msp430_pkg::Sleep;
  assign accumulates = Extended != 0 && step == msp430_pkg::Accumulate;

  // Datapath. The PC is kept as the address of the last fetch, so a jump is a fetch from the ALU's result.

  gated_register #(15) last_word (
      .clk_i,
      .rst_ni,
      .enable_i(!stall_i && memory_fetch_o),
      .d_i(address[15:1]),
      .q_o(last_word_q)
  );

  assign pc = {last_word_q + {14'b0, !control.pc_is_last_word}, 1'b0};
  assign sr = registers[16*msp430_pkg::Sr+:16];

  msp430_registers register_file (
      .clk_i,
      .rst_ni,
      .pc_i(pc),
      .rs_i(control.rs),
      .rd_i(control.rd),
      .rs_value_o(rs_value),
      .rd_value_o(rd_value),
      .write_i(!stall_i && control.write_rd),
      .value_i(result),
      .write_flags_i(!stall_i && control.write_flags),
      .flags_i(flags),
      .write_accumulator_i(!stall_i && accumulates),
      .accumulator_i(accumulated),
      .all_o(registers)
  );

  always_comb begin
    unique case (control.source)
      msp430_pkg::SourceRegister: source = rs_value;
      msp430_pkg::SourceConstant: source = constant;
      msp430_pkg::SourceBus: source = rdata;
      default: source = source_q;
    endcase
    unique case (control.take)
      msp430_pkg::TakeSource: operand = source;
      msp430_pkg::TakeBus: operand = rdata;
      default: operand = control.literal;
    endcase
  end

  gated_register #(16) saved_source (
      .clk_i,
      .rst_ni,
      .enable_i(!stall_i && control.save_source),
      .d_i(source),
      .q_o(source_q)
  );

  msp430_alu alu (
      .op_i(control.op),
      .is_byte_i(control.byte_op),
      .source_i(operand),
      .target_i(control.target_on_bus ? rdata : rd_value),
      .c_i(sr[msp430_pkg::C]),
      .result_o(result),
      .c_o(flags[0]),
      .z_o(flags[1]),
      .n_o(flags[2]),
      .v_o(flags[3])
  );

  // The bus.

  always_comb begin
    unique case (control.address)
      msp430_pkg::AtPc: address = pc;
      msp430_pkg::AtResult: address = result;
      msp430_pkg::AtRegister: address = rd_value;
      default: address = address_q;
    endcase
    unique case (control.send)
      msp430_pkg::SendResult: memory_wdata_o = result;
      msp430_pkg::SendSource: memory_wdata_o = source;
      default: memory_wdata_o = pc;
    endcase
  end

  gated_register #(16, ResetVector) saved_address (
      .clk_i,
      .rst_ni,
      .enable_i(!stall_i && control.save_address),
      .d_i(address),
      .q_o(address_q)
  );

  assign requests = control.access != msp430_pkg::BusIdle;
  assign memory_fetch_o = control.access == msp430_pkg::BusFetch;
  assign memory_we_o = control.access == msp430_pkg::BusWrite;
  assign memory_size_o = !control.byte_access;
  assign memory_addr_o = {address[15:1], address[0] && control.byte_access};

  if (Extended != 0) begin : extension
    msp430_mode_register mode_register (
        .clk_i,
        .rst_ni,
        .stall_i,
        .req_i(requests),
        .we_i(memory_we_o),
        .fetch_i(memory_fetch_o),
        .addr_i(memory_addr_o),
        .wdata_i(memory_wdata_o[0]),
        .rdata_o(rdata),
        .bus_req_o(memory_req_o),
        .bus_rdata_i(memory_rdata_i),
        .mode_o(mulacc_mode)
    );

    msp430_mulacc mulacc (
        .enable_i(accumulates),
        .first_i(source_q),
        .second_i(rdata),
        .accumulator_i(registers[16*4+:48]),
        .sum_o(accumulated)
    );
  end else begin : stock
    assign memory_req_o = requests;
    assign rdata = memory_rdata_i;
    assign mulacc_mode = 1'b0;
    assign accumulated = '0;
  end

`ifndef SYNTHESIS
  logic slept_q, interrupted_q, unused_pc;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {slept_q, interrupted_q} <= '0;
    else if (first && !stall_i) {slept_q, interrupted_q} <= {sleep_o, irq_ack_o};
  end

  always_ff @(posedge clk_i) if (!stall_i) retire_taken_o <= decoded.writes;

  assign retire_o = first && !slept_q;
  assign retire_kind_o = {2'b0, interrupted_q};
  assign retire_pc_o = {last_word_q, 1'b0};
  assign {retire_registers_o, unused_pc} = {registers[16*16-1:16], ^registers[15:0]};
  assign retire_mode_o = mulacc_mode;
  assign retire_interruptible_o = sr[msp430_pkg::Gie];

  check_core #(16) rules (
      .clk_i,
      .rst_ni,
      .stall_i,
      .request_i(memory_req_o),
      .sleep_i(sleep_o),
      .irq_ack_i(irq_ack_o),
      .retire_i(retire_o),
      .retire_pc_i(retire_pc_o),
      .between_i(first)
  );

  check_always slept_between_instructions (.clk_i, .rst_ni, .holds_i(!slept_q || first));
  check_held #(241) stall_freezes (.clk_i, .rst_ni, .if_i(stall_i), .value_i({retire_registers_o, mulacc_mode}));
  check_held #(48) stall_keeps_operands (
      .clk_i, .rst_ni, .if_i(stall_i), .value_i({instruction_q, source_q, address_q}));
  check_always words_are_aligned (.clk_i, .rst_ni, .holds_i(!(memory_size_o && memory_addr_o[0])));
  check_always fetches_whole_words (.clk_i, .rst_ni, .holds_i(!memory_fetch_o || (memory_req_o && memory_size_o)));
  check_always enters_if_enabled (.clk_i, .rst_ni, .holds_i(!irq_ack_o || irq_id_o == 14 || sr[msp430_pkg::Gie]));
  check_always enters_the_highest_line (
      .clk_i, .rst_ni, .holds_i(!irq_ack_o || irq_id_o == 14 || irq_i[13:0] >> irq_id_o == 1));
  check_next entry_disables (.clk_i, .rst_ni, .if_i(!stall_i && step == msp430_pkg::ReadVector), .then_i(sr[4:3] == 0));
`endif
endmodule
