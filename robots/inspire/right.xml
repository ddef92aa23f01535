<mujoco model="inspire_right">
  <compiler angle="radian" />
  <worldbody>
    <body name="right_palm">
      <inertial pos="0.0211777 -0.0110257 -0.0052895" mass="0.14143" fullinertia="8.41224e-05 7.65686e-05 0.000122614 -1.36783e-06 -3.47267e-06 -1.88552e-06" />
      <geom type="box" size="0.0135 0.02078 0.02545" pos="0.0622 0.00568 -0.00073" quat="0.02217 -0.73757 0.011 0.67482" />
      <geom type="box" size="0.01776 0.02242 0.02483" pos="0.02048 -0.00116 -0.00417" quat="0.45334 0.5624 0.58271 -0.37236" />
      <geom type="capsule" size="0.01839" fromto="0.07345 -0.03187 0.00123 0.011 -0.03106 -0.00789" />
      <geom type="capsule" size="0.02628" fromto="-0.02489 -0.00915 -0.00308 -0.02721 -0.01205 -0.0079" />
      <body name="right_R_thumb_proximal_base" pos="0.024049 0.0114669 -0.0196313" quat="0.5161328 -0.4988729 0.4833312 -0.5011224">
        <joint name="R_thumb_proximal_yaw_joint" axis="0 0 -1" range="-0.1 1.3" armature="0.00533333" />
        <inertial pos="-0.0048064 0.0009382 -0.00757" mass="0.0018869" fullinertia="5.817e-08 7.9171e-08 6.7443e-08 1.4539e-08 4.491e-09 -1.8727e-09" />
        <body name="right_R_thumb_proximal" pos="-0.0088099 0.010892 -0.00925" quat="0.0996843 0.0996847 0.7000463 0.7000437">
          <joint name="R_thumb_proximal_pitch_joint" axis="0 0 1" range="0 0.5" armature="0.00533333" />
          <inertial pos="0.021932 0.012785 -0.0080386" mass="0.0066075" fullinertia="1.56861e-06 1.73531e-06 2.78601e-06 -7.8296e-07 8.9143e-10 -1.0191e-09" />
          <geom type="capsule" size="0.0097" fromto="0.04835 0.02366 -0.00802 0.00727 -0.0025 -0.00802" />
          <geom type="capsule" size="0.0097" fromto="0.03623 0.03067 -0.00802 0.0032 0.00899 -0.00802" />
          <site name="right_thumb_knuckle" pos="0 0 -0.0078177" size="0.002" />
          <site name="right_thumb_bend" pos="0.0310329 0.0243313 -0.0078177" size="0.002" />
          <body name="right_R_thumb_intermediate" pos="0.04407 0.034553 -0.0008" quat="1 0 0 0">
            <joint name="R_thumb_intermediate_joint" axis="0 0 1" range="0 0.8" armature="0.000208333" damping="0.0104167" />
            <inertial pos="0.0095544 -0.0016282 -0.0071997" mass="0.0037847" fullinertia="3.6982e-07 3.2395e-07 4.6532e-07 -9.8581e-08 -4.7469e-12 1.0939e-12" />
            <geom type="capsule" size="0.00812" fromto="0.0038 -0.0088 -0.0072 0.01721 0.00309 -0.0072" />
            <geom type="capsule" size="0.00812" fromto="0.00085 -0.00032 -0.0072 0.01822 0.00722 -0.0072" />
            <body name="right_R_thumb_distal" pos="0.020248 0.010156 -0.0012" quat="1 0 0 0">
              <joint name="R_thumb_distal_joint" axis="0 0 1" range="0 1.2" armature="9.25926e-05" damping="0.00462963" />
              <inertial pos="0.0092888 0.0049529 -0.0060033" mass="0.0033441" fullinertia="1.3633e-07 1.4053e-07 2.00271e-07 -5.67884e-08 -9.27226e-11 -1.22788e-10" />
              <geom type="capsule" size="0.00731" fromto="0.00377 0.00083 -0.00598 0.01398 0.00887 -0.00598" />
              <site name="right_thumb_tip" pos="0.015 0.013 -0.004" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_R_index_proximal" pos="0.0904408 0.0253396 -4.71e-05" quat="0.5069679 -0.4748267 -0.5250576 -0.4917699">
        <joint name="R_index_proximal_joint" axis="0 0 1" range="0 1.7" armature="0.00533333" />
        <inertial pos="0.0012259 0.011942 -0.0060001" mass="0.0042403" fullinertia="6.6233e-07 2.1147e-07 6.9399e-07 -1.5775e-08 1.8515e-12 -5.0828e-12" />
        <geom type="capsule" size="0.007" fromto="0.0026 0.0293 -0.00599 0.00348 -0.00298 -0.00593" />
        <geom type="capsule" size="0.00713" fromto="-0.00052 0.02994 -0.00599 -0.00354 -0.00315 -0.00599" />
        <site name="right_index_knuckle" pos="0 0 -0.0059383" size="0.002" />
        <body name="right_R_index_intermediate" pos="-0.0026138 0.032026 -0.001" quat="1 0 0 0">
          <joint name="R_index_intermediate_joint" axis="0 0 1" range="0 1.7" armature="0.000533333" damping="0.0266667" />
          <inertial pos="0.0019697 0.019589 -0.005" mass="0.0045683" fullinertia="7.61124e-07 9.60862e-08 7.81804e-07 8.76377e-08 -4.13419e-13 1.17567e-12" />
          <geom type="capsule" size="0.00624" fromto="0 0.03793 -0.005 0.00278 0.00182 -0.00499" />
          <site name="right_index_tip" pos="-0.005 0.04 -0.004" size="0.002" />
          <site name="right_index_bend" pos="0 0 -0.0049383" size="0.002" />
        </body>
      </body>
      <body name="right_R_middle_proximal" pos="0.0916001 0.006048 -6.5e-06" quat="0.4986054 -0.4836005 -0.5163967 -0.5008568">
        <joint name="R_middle_proximal_joint" axis="0 0 1" range="0 1.7" armature="0.00533333" />
        <inertial pos="0.001297 0.011934 -0.0060001" mass="0.0042403" fullinertia="6.6212e-07 2.1168e-07 6.9398e-07 -1.8461e-08 1.8002e-12 -6.6808e-12" />
        <geom type="capsule" size="0.00699" fromto="0.00272 0.02919 -0.00602 0.00354 -0.00273 -0.00587" />
        <geom type="capsule" size="0.00714" fromto="-0.0003 0.02998 -0.006 -0.00374 -0.00285 -0.006" />
        <site name="right_middle_knuckle" pos="0 0 -0.0060508" size="0.002" />
        <body name="right_R_middle_intermediate" pos="-0.0024229 0.032041 -0.001" quat="1 0 0 0">
          <joint name="R_middle_intermediate_joint" axis="0 0 1" range="0 1.7" armature="0.000533333" damping="0.0266667" />
          <inertial pos="0.001921 0.020796 -0.005" mass="0.0050396" fullinertia="9.58235e-07 1.0647e-07 9.83855e-07 1.14251e-07 -2.51486e-12 6.12491e-12" />
          <geom type="capsule" size="0.00624" fromto="-0.00019 0.04129 -0.00503 0.00279 0.00207 -0.00503" />
          <site name="right_middle_tip" pos="-0.005 0.045 -0.004" size="0.002" />
          <site name="right_middle_bend" pos="0 0 -0.0050508" size="0.002" />
        </body>
      </body>
      <body name="right_R_ring_proximal" pos="0.0919977 -0.013186 7.5e-06" quat="0.4857691 -0.496493 -0.5031023 -0.5142093">
        <joint name="R_ring_proximal_joint" axis="0 0 1" range="0 1.7" armature="0.00533333" />
        <inertial pos="0.001297 0.011934 -0.0060002" mass="0.0042403" fullinertia="6.6212e-07 2.1168e-07 6.9398e-07 -1.8461e-08 1.5793e-12 -6.6868e-12" />
        <geom type="capsule" size="0.00694" fromto="0.00273 0.02935 -0.00604 0.00371 -0.00266 -0.00602" />
        <geom type="capsule" size="0.00713" fromto="-0.00018 0.02989 -0.00598 -0.00373 -0.00269 -0.00598" />
        <site name="right_ring_knuckle" pos="0 0 -0.0059459" size="0.002" />
        <body name="right_R_ring_intermediate" pos="-0.0024229 0.032041 -0.001" quat="1 0 0 0">
          <joint name="R_ring_intermediate_joint" axis="0 0 1" range="0 1.7" armature="0.000533333" damping="0.0266667" />
          <inertial pos="0.0021753 0.019567 -0.005" mass="0.0045683" fullinertia="7.62874e-07 9.432e-08 7.81784e-07 8.06354e-08 -6.34146e-13 7.67489e-13" />
          <geom type="capsule" size="0.00625" fromto="0.00036 0.03774 -0.00499 0.00339 -0.00079 -0.00499" />
          <site name="right_ring_tip" pos="-0.002 0.04 -0.004" size="0.002" />
          <site name="right_ring_bend" pos="0 0 -0.0049459" size="0.002" />
        </body>
      </body>
      <body name="right_R_pinky_proximal" pos="0.0913853 -0.0324145 -1.4e-05" quat="0.4726212 -0.5090246 -0.4894853 -0.5271881">
        <joint name="R_pinky_proximal_joint" axis="0 0 1" range="0 1.7" armature="0.00533333" />
        <inertial pos="0.001297 0.011934 -0.0060001" mass="0.0042403" fullinertia="6.6212e-07 2.1168e-07 6.9398e-07 -1.8461e-08 1.6907e-12 -6.9334e-12" />
        <geom type="capsule" size="0.00696" fromto="0.00277 0.02929 -0.00603 0.00342 -0.00277 -0.00582" />
        <geom type="capsule" size="0.00714" fromto="-0.00021 0.02991 -0.006 -0.00365 -0.00279 -0.006" />
        <site name="right_little_knuckle" pos="0 0 -0.0060369" size="0.002" />
        <site name="right_little_bend" pos="-0.0019367 0.0256116 -0.0060369" size="0.002" />
        <body name="right_R_pinky_intermediate" pos="-0.0024229 0.032041 -0.001" quat="1 0 0 0">
          <joint name="R_pinky_intermediate_joint" axis="0 0 1" range="0 1.7" armature="0.000533333" damping="0.0266667" />
          <inertial pos="0.0024748 0.016203 -0.0050031" mass="0.0035996" fullinertia="4.39142e-07 7.02571e-08 4.48682e-07 4.14183e-08 3.71486e-11 5.87562e-11" />
          <geom type="capsule" size="0.00622" fromto="0.00112 0.03059 -0.00501 0.00342 -0.00032 -0.00501" />
          <site name="right_little_tip" pos="-0.002 0.032 -0.004" size="0.002" />
        </body>
      </body>
    </body>
  </worldbody>
  <contact>
    <exclude body1="right_palm" body2="right_R_thumb_proximal" />
    <exclude body1="right_palm" body2="right_R_index_proximal" />
    <exclude body1="right_palm" body2="right_R_middle_proximal" />
    <exclude body1="right_palm" body2="right_R_ring_proximal" />
    <exclude body1="right_palm" body2="right_R_pinky_proximal" />
  </contact>
  <equality>
    <joint joint1="R_thumb_intermediate_joint" joint2="R_thumb_proximal_pitch_joint" polycoef="0 1.6 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="R_thumb_distal_joint" joint2="R_thumb_proximal_pitch_joint" polycoef="0 2.4 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="R_index_intermediate_joint" joint2="R_index_proximal_joint" polycoef="0 1 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="R_middle_intermediate_joint" joint2="R_middle_proximal_joint" polycoef="0 1 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="R_ring_intermediate_joint" joint2="R_ring_proximal_joint" polycoef="0 1 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="R_pinky_intermediate_joint" joint2="R_pinky_proximal_joint" polycoef="0 1 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
  </equality>
  <actuator>
    <position name="R_thumb_proximal_yaw_joint" joint="R_thumb_proximal_yaw_joint" kp="3.33333" kv="0.266667" ctrlrange="-0.1 1.3" forcerange="-1 1" />
    <position name="R_thumb_proximal_pitch_joint" joint="R_thumb_proximal_pitch_joint" kp="3.33333" kv="0.266667" ctrlrange="0 0.5" forcerange="-1 1" />
    <position name="R_index_proximal_joint" joint="R_index_proximal_joint" kp="3.33333" kv="0.266667" ctrlrange="0 1.7" forcerange="-1 1" />
    <position name="R_middle_proximal_joint" joint="R_middle_proximal_joint" kp="3.33333" kv="0.266667" ctrlrange="0 1.7" forcerange="-1 1" />
    <position name="R_ring_proximal_joint" joint="R_ring_proximal_joint" kp="3.33333" kv="0.266667" ctrlrange="0 1.7" forcerange="-1 1" />
    <position name="R_pinky_proximal_joint" joint="R_pinky_proximal_joint" kp="3.33333" kv="0.266667" ctrlrange="0 1.7" forcerange="-1 1" />
  </actuator>
</mujoco>
