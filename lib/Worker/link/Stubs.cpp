#include "Worker/link/Stubs.h"
#include "CodeGen/ModuleFacts.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

static void defineStub(Function &F) {
  constexpr unsigned GlobalAddressSpace = 1;
  LLVMContext &Context = F.getContext();
  IRBuilder<> Builder(BasicBlock::Create(Context, "", &F));
  // The stub uses this marker. After inlining, the marker's name still shows
  // which kernels called the stub.
  auto *Marker = new GlobalVariable(
      *F.getParent(), Builder.getPtrTy(), /*isConstant=*/false,
      GlobalValue::ExternalLinkage, nullptr, MissingPrefix + symbolOf(F),
      nullptr, GlobalValue::NotThreadLocal, GlobalAddressSpace);
  Marker->setVisibility(GlobalValue::HiddenVisibility);

  // The arguments escape, and anything that they point to may change.
  Value *Anywhere =
      Builder.CreateLoad(Builder.getPtrTy(), Marker, /*isVolatile=*/true);
  for (Argument &Given : F.args())
    Builder.CreateStore(&Given, Anywhere, /*isVolatile=*/true);
  Builder.CreateStore(Builder.getInt32(0), Anywhere, /*isVolatile=*/true);
  if (F.getReturnType()->isVoidTy())
    Builder.CreateRetVoid();
  else
    Builder.CreateRet(
        Builder.CreateLoad(F.getReturnType(), Anywhere, /*isVolatile=*/true));

  F.setAttributes(F.getAttributes().removeFnAttributes(Context));
  F.addFnAttr(Attribute::AlwaysInline);
  F.addFnAttr(Attribute::NoUnwind);
  F.setSubprogram(nullptr);
  F.setLinkage(GlobalValue::InternalLinkage);
}

std::vector<std::string> occ::stubMissingFunctions(Module &M,
                                                   const StringSet<> &Names) {
  std::vector<std::string> Stubbed;
  for (Function &F : M)
    if (F.isDeclaration() && !F.isIntrinsic() &&
        F.getCallingConv() != CallingConv::AMDGPU_KERNEL &&
        Names.contains(F.getName())) {
      Stubbed.push_back(symbolOf(F).str());
      defineStub(F);
    }
  return Stubbed;
}
