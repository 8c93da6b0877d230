// The 8051. No instruction overlaps another: each fetches its bytes, and does its work in its last three clocks.
module mcs51_core #(
    parameter int Clocks = 12,       // of a machine cycle: Intel's 12, the CC1010's 4, or the Dalton core's 17
    parameter int Cc1010 = 0,        // a second DPTR, MPAGE, and the stretch of MOVX
    parameter int ExtendedCarry = 0  // MULACC
) (
    input  logic        clk_i,
    input  logic        rst_ni,

`ifndef SYNTHESIS
    output logic        retire_o,
    output logic [2:0]  retire_kind_o,
    output logic [15:0] retire_pc_o,
    output logic [47+8*ExtendedCarry:0] retire_registers_o,
    output logic [3:0]  retire_mode_o,
    output logic        retire_interruptible_o,
    output logic        retire_taken_o,
    input  logic [7:0]  peek_addr_i,
    output logic [7:0]  peek_data_o,
`endif

    input  logic        stall_i,
    input  logic [6:0]  irq_i,
    output logic        irq_ack_o,
    output logic [2:0]  irq_id_o,
    output logic        sleep_o,

    output logic        code_req_o,
    output logic        code_fetch_o,
    output logic [15:0] code_addr_o,
    input  logic [7:0]  code_rdata_i,

    output logic        iram_req_o,
    output logic        iram_we_o,
    output logic [7:0]  iram_addr_o,
    output logic [7:0]  iram_wdata_o,
    input  logic [7:0]  iram_rdata_i,

    output logic        xram_req_o,
    output logic        xram_we_o,
    output logic [15:0] xram_addr_o,
    output logic [7:0]  xram_wdata_o,
    input  logic [7:0]  xram_rdata_i,

    output logic        sfr_req_o,
    output logic        sfr_we_o,
    output logic [7:0]  sfr_addr_o,
    output logic [7:0]  sfr_wdata_o,
    input  logic [7:0]  sfr_rdata_i
);
  // The clocks of an instruction.
  logic start, second_fetch, third_fetch, decode, iterate, access, execute, last;
`ifndef SYNTHESIS
  logic between;
`endif

  // What it is.
  mcs51_pkg::place_e source, target;
  mcs51_pkg::op_e op;
  mcs51_pkg::flow_e flow;
  mcs51_pkg::condition_e condition;
  logic in_place, with_immediate, movc, movx, entering;
  logic [1:0] operand_bytes;
  logic [2:0] line;
  logic [3:0] cycles;
  logic [7:0] opcode, first_byte;

  // The registers.
  logic mulacc, idle, power_down, masks_written, excon_written, interruptible;
  logic [1:0] bank;
  logic [2:0] flags, stretch;
  logic [6:0] ip;
  logic [7:0] a, b, sp, page, ie, exc;
  logic [15:0] pc, dptr;

  mcs51_sequencer #(.Clocks(Clocks)) sequencer (
      .clk_i,
      .rst_ni,
      .stall_i,
      .sleep_i       (sleep_o),
      .cycles_i      (cycles),
      .movc_i        (movc),
      .movx_i        (movx),
`ifndef SYNTHESIS
      .between_o     (between),
`endif
      .start_o       (start),
      .fetch_o       (code_fetch_o),
      .second_fetch_o(second_fetch),
      .third_fetch_o (third_fetch),
      .decode_o      (decode),
      .iterate_o     (iterate),
      .access_o      (access),
      .last_o        (last)
  );

  mcs51_decoder #(.Clocks(Clocks)) decoder (
      .opcode_i        (opcode),
      .entering_i      (entering),
      .mulacc_i        (mulacc),
      .stretch_i       (stretch),
      .source_o        (source),
      .op_o            (op),
      .target_o        (target),
      .in_place_o      (in_place),
      .with_immediate_o(with_immediate),
      .flow_o          (flow),
      .condition_o     (condition),
      .operand_bytes_o (operand_bytes),
      .movc_o          (movc),
      .movx_o          (movx),
      .cycles_o        (cycles)
  );

  // A branch is decided when it executes, since it may overwrite what it has tested, and taken in its last clock.
  logic holds, held_q;
  gated_register #(.Width(1)) branch_register (
      .clk_i, .rst_ni, .enable_i(execute && flow == mcs51_pkg::Relative), .d_i(holds), .q_o(held_q));

  logic [15:0] popped;
  mcs51_fetch fetch (
      .clk_i,
      .rst_ni,
      .second_fetch_i (second_fetch),
      .third_fetch_i  (third_fetch),
      .decode_i       (decode),
      .access_i       (access),
      .last_i         (last),
      .code_rdata_i,
      .operand_bytes_i(operand_bytes),
      .source_i       (source),
      .flow_i         (flow),
      .taken_i        (execute ? holds : held_q),
      .line_i         (line),
      .popped_i       (popped),
      .a_i            (a),
      .dptr_i         (dptr),
      .opcode_o       (opcode),
      .first_byte_o   (first_byte),
      .sum_o          (code_addr_o),
      .pc_o           (pc)
  );

  logic pop, push_again, source_is_own, target_is_own, direct_we, code_read, we;
  logic [7:0] operand, result, source_address, target_address, own_rdata, wdata;
  mcs51_operands operands (
      .clk_i,
      .rst_ni,
      .access_i        (access),
      .last_i          (last),
      .source_i        (source),
      .target_i        (target),
      .in_place_i      (in_place),
      .changes_flow_i  (flow != mcs51_pkg::Next),
      .register_i      (opcode[2:0]),
      .first_byte_i    (first_byte),
      .last_byte_i     (code_rdata_i),
      .execute_o       (execute),
      .operand_o       (operand),
      .popped_o        (popped),
      .result_i        (result),
      .return_address_i(code_addr_o),
      .a_i             (a),
      .bank_i          (bank),
      .sp_i            (sp),
      .dptr_i          (dptr),
      .page_i          (page),
      .pop_o           (pop),
      .push_again_o    (push_again),
      .source_address_o(source_address),
      .source_is_own_i (source_is_own),
      .own_rdata_i     (own_rdata),
      .target_address_o(target_address),
      .target_is_own_i (target_is_own),
      .direct_we_o     (direct_we),
      .code_read_o     (code_read),
      .wdata_o         (wdata),
      .we_o            (we),
      .iram_req_o,
      .iram_addr_o,
      .iram_rdata_i,
      .xram_req_o,
      .xram_addr_o,
      .xram_rdata_i,
      .sfr_req_o,
      .sfr_addr_o,
      .sfr_rdata_i
  );

  assign code_req_o = code_fetch_o || code_read;
  assign {iram_we_o, xram_we_o, sfr_we_o} = {3{we}};
  assign {iram_wdata_o, xram_wdata_o, sfr_wdata_o} = {wdata, a, result};

  logic [7:0] other;
  always_comb begin
    if (with_immediate) other = op == mcs51_pkg::Compare ? first_byte : code_rdata_i;
    else if (ExtendedCarry != 0 && op == mcs51_pkg::Mulacc) other = exc;
    else other = a;
  end

  logic alu_sets_flags, sum_carries;
  logic [2:0] alu_flags;
  logic [7:0] alu_a;
  mcs51_alu alu (
      .op_i            (op),
      .condition_i     (condition),
      .operand_i       (operand),
      .other_i         (other),
      .with_immediate_i(with_immediate),
      .on_carry_i      (source == mcs51_pkg::Carry),
      .to_carry_i      (target == mcs51_pkg::Carry),
      .bit_number_i    (first_byte[2:0]),
      .cy_i            (flags[2]),
      .ac_i            (flags[1]),
      .ov_i            (flags[0]),
      .result_o        (result),
      .a_o             (alu_a),
      .sets_flags_o    (alu_sets_flags),
      .cy_o            (alu_flags[2]),
      .ac_o            (alu_flags[1]),
      .ov_o            (alu_flags[0]),
      .sum_carries_o   (sum_carries),
      .holds_o         (holds)
  );

  logic muldiv_a_we, muldiv_b_we, muldiv_sets_flags, muldiv_ov;
  logic [7:0] muldiv_a, muldiv_b;
  mcs51_muldiv #(.ExtendedCarry(ExtendedCarry)) muldiv (
      .clk_i,
      .rst_ni,
      .decode_i     (decode),
      .iterate_i    (iterate),
      .execute_i    (execute),
      .op_i         (op),
      .a_i          (a),
      .b_i          (b),
      .sum_carries_i(sum_carries),
      .clear_exc_i  (excon_written),
      .a_we_o       (muldiv_a_we),
      .a_o          (muldiv_a),
      .b_we_o       (muldiv_b_we),
      .b_o          (muldiv_b),
      .sets_flags_o (muldiv_sets_flags),
      .ov_o         (muldiv_ov),
      .exc_o        (exc)
  );

  logic alu_a_we;
  assign alu_a_we = execute && (target == mcs51_pkg::Acc || op == mcs51_pkg::Xch || op == mcs51_pkg::Xchd);

  mcs51_registers #(.Cc1010(Cc1010), .ExtendedCarry(ExtendedCarry)) registers (
      .clk_i,
      .rst_ni,
`ifndef SYNTHESIS
      .peek_addr_i,
      .peek_data_o,
      .retire_registers_o(retire_registers_o[47:0]),
`endif
      .raddr_i        (source_address),
      .raddr_is_own_o (source_is_own),
      .rdata_o        (own_rdata),
      .we_i           (direct_we),
      .waddr_i        (target_address),
      .waddr_is_own_o (target_is_own),
      .wdata_i        (result),
      .a_we_i         (alu_a_we || muldiv_a_we),
      .a_i            (muldiv_a_we ? muldiv_a : alu_a),
      .a_o            (a),
      .b_we_i         (muldiv_b_we),
      .b_i            (muldiv_b),
      .b_o            (b),
      .flags_we_i     (execute && (alu_sets_flags || muldiv_sets_flags)),
      .flags_i        (muldiv_sets_flags ? {1'b0, flags[1], muldiv_ov} : alu_flags),
      .flags_o        (flags),
      .bank_o         (bank),
      // The stack grows as soon as the opcode is known, so that SP is the address when the write comes.
      .push_i         ((decode && target == mcs51_pkg::Stack) || push_again),
      .pop_i          (pop),
      .sp_o           (sp),
      .dptr_we_i      (execute && target == mcs51_pkg::Dptr),
      .dptr_i         (in_place ? code_addr_o : {first_byte, code_rdata_i}),
      .dptr_o         (dptr),
      .page_o         (page),
      .stretch_o      (stretch),
      .mulacc_o       (mulacc),
      .excon_written_o(excon_written),
      .wake_i         (irq_ack_o),
      .idle_o         (idle),
      .power_down_o   (power_down),
      .ie_o           (ie),
      .ip_o           (ip),
      .masks_written_o(masks_written)
  );

  mcs51_interrupts interrupts (
      .clk_i,
      .rst_ni,
      .start_i        (start),
      .irq_i,
      .ie_i           (ie),
      .ip_i           (ip),
      .idle_i         (idle),
      .power_down_i   (power_down),
      .reti_i         (last && flow == mcs51_pkg::Reti),
      .masks_written_i(masks_written),
      .ack_o          (irq_ack_o),
      .id_o           (irq_id_o),
      .sleep_o,
      .interruptible_o(interruptible),
      .entering_o     (entering),
      .line_o         (line)
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) retire_o <= 1'b1;
    else if (!stall_i) retire_o <= last;
  end

  assign retire_kind_o = {2'b0, entering};
  assign retire_pc_o = pc;
  assign retire_mode_o = {mulacc, stretch};
  assign retire_interruptible_o = interruptible;
  assign retire_taken_o = held_q;
  if (ExtendedCarry != 0) begin : gen_retire_exc
    assign retire_registers_o[55:48] = exc;
  end

  check_core #(16) rules (
      .clk_i,
      .rst_ni,
      .stall_i,
      .request_i(code_req_o || iram_req_o || xram_req_o || sfr_req_o),
      .sleep_i(sleep_o),
      .irq_ack_i(irq_ack_o),
      .retire_i(retire_o),
      .retire_pc_i(retire_pc_o),
      .between_i(between)
  );

  check_held #(63) stall_freezes (.clk_i, .rst_ni, .if_i(stall_i), .value_i({retire_registers_o[47:0], ie, ip}));
  check_always one_access_a_clock (
      .clk_i, .rst_ni, .holds_i(3'(iram_req_o) + 3'(xram_req_o) + 3'(sfr_req_o) + 3'(code_req_o) <= 1));
  check_always sfrs_lie_above_the_ram (.clk_i, .rst_ni, .holds_i(!sfr_req_o || sfr_addr_o[7]));
  check_always enters_if_enabled (.clk_i, .rst_ni, .holds_i(!irq_ack_o || (ie[7] && ie[irq_id_o] && irq_i[irq_id_o])));
  check_next entry_ends_idling (.clk_i, .rst_ni, .if_i(irq_ack_o), .then_i(entering && !idle));
`endif
endmodule
